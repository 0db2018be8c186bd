"""With a partner, questions are asked aloud, where the computer cannot hear them."""

import re
from html import unescape

import pytest

from cardlib.house_rules import sentences
from cardtutor import interview


def test_following_the_sheet_from_its_first_line_to_the_debrief(tmp_path, solved, kernel):
    sheet = unescape(interview.sheet("tricks", 4877, path=tmp_path).read_text(encoding="utf-8"))
    call = re.search(r"<code>tricks = (interview\.start.*?)</code>", sheet)[1]
    mock = eval(call)
    assert mock is not interview.start("tricks", 4877)
    assert "press <b>Change a rule</b>" in sheet

    guessed = str(mock.submit(legal_cards=solved("legal_cards")))
    assert "Check with your partner" in guessed
    assert "did not ask" not in guessed
    assert not any(rule in guessed for rule in sentences(mock.rules).values())

    def few_tests(legal_cards):
        assert legal_cards("clubs", [], ["2d"]) == ["2d"]

    thin = str(mock.submit(legal_cards_tests=few_tests))
    assert "a program that" in thin
    assert "changed a rule" not in thin
    names = "legal_cards", "legal_cards_tests"
    assert mock.submit(**{name: solved(name, mock.rules) for name in names})

    adapted = {name: solved(name, mock._session.secret.changed_rules) for name in names}
    early = mock.submit(legal_cards=adapted["legal_cards"])
    assert not early
    assert "press Change a rule" in str(early)
    kernel.restart()
    mock = eval(call)
    mock.change_rule()
    assert "your partner's follow-ups" in str(mock.submit(**adapted))

    debrief = str(mock.debrief())
    assert "4 of 5 marks met" in debrief
    assert "[not shown] Your partner's ticks decide" in debrief
    assert not re.search("not settled|that you left|0 of 4", debrief)
    boxes = sheet.count("☐")
    assert f"takes all {boxes} ticks" in sheet
    for ticks, score in (boxes - 1, "4 of 5"), (boxes, "5 of 5"):
        mock.partner_ticks(ticks)
        assert f"{score} marks met" in str(mock.debrief())
    kernel.restart()
    assert re.search(f"with a partner +5 of 5 +{boxes} of {boxes}", str(interview.history()))
    mock = eval(call)
    mock.start_over()
    assert "aloud" in repr(mock)


@pytest.mark.parametrize("ticks", [-1, 8, True, "7", 6.5])
def test_only_a_number_of_ticks_that_the_sheet_allows_is_taken(ticks):
    with pytest.raises(ValueError, match="from 0 to 7 ticks"):
        interview.start("poker", 4821, partner=True).partner_ticks(ticks)


def test_ticks_cannot_earn_the_mark_of_an_interview_with_no_partner():
    with pytest.raises(ValueError, match="has no partner"):
        interview.start("poker", 4821).partner_ticks(7)
