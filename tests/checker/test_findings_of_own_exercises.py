"""What reports say about a teacher's exercise, with and without the options that explain it."""

import random

import pytest

from cardtutor import check
from cardtutor.authoring import DeclarationError, exercise
from cardtutor.checker import catalogue
from cardtutor.checker.exercise import Run
from cardtutor.checker.recorded import Recording
from cardtutor.exercises import EXERCISES

NUMERALS = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}
PARCELS = [(kilos, is_fast) for kilos in range(1, 31) for is_fast in (False, True)]


@pytest.fixture(autouse=True)
def catalogue_restored():
    before = dict(catalogue.EXERCISES)
    yield
    catalogue.EXERCISES.clear()
    catalogue.EXERCISES.update(before)


def declared(function, **options):
    function.__doc__ = "The task."
    return exercise(**options)(function).exercise


def as_graded(declared_exercise, answer):
    """From the packed data alone, and with the run sent as text."""
    recording = Recording.unpack(Recording.of(declared_exercise).pack())
    run = recording.for_running().exercise().run(answer)
    return recording.exercise().judge(Run.from_json(run.to_json()))


def in_numerals(n, without=()):
    written = ""
    for value, letters in NUMERALS.items():
        while n >= value and value not in without:
            written, n = written + letters, n - value
    return written


def roman(n):
    return in_numerals(n)


def postage(kilos, is_fast):
    return sum(postage_parts(kilos, is_fast).values())


def postage_parts(kilos, is_fast):
    return {"the stamp": 3, "weight": 2 * kilos, "speed": kilos if is_fast else 0}


def test_a_coincidence_is_not_offered_as_a_finding():
    roman_exercise = declared(roman, cases=range(1, 200))
    assert roman_exercise.check(lambda n: in_numerals(n, without=[4])).findings == (
        "When `n` ends in 4, your answer is too long (all 20 cases).",
    )
    # These are all even, and have nothing else in common.
    unlucky = {8, 26, 52, 78, 104, 130, 166, 192}
    report = roman_exercise.check(lambda n: roman(n) + "I" if n in unlucky else roman(n))
    assert not any(finding.when for finding in report.found)


def test_all_cases_means_all_even_where_a_divisor_is_zero():
    def boxes(eggs, size):
        return -(-eggs // size) if size else 0

    cases = [(eggs, size) for eggs in range(13) for size in range(12)]
    report = declared(boxes, cases=cases).check(lambda eggs, size: eggs // size if size else 0)
    count = sum(size != 0 and eggs % size != 0 for eggs, size in cases)
    assert report.findings == (
        "When dividing `eggs` by `size` leaves a remainder, your answer is 1 too low "
        f"(all {count} cases).",
    )


def test_the_edges_of_a_range_are_named():
    def band(score):
        return score // 30

    bands = declared(band, cases=range(100))
    assert bands.check(lambda score: max(score - 1, 0) // 30).findings == (
        "When `score` is 30, 60 or 90, your answer is 1 too low (all 3 cases).",
    )


def test_one_wrong_number_is_named_unless_it_is_only_one_of_the_arguments():
    def fee(minutes):
        return 0 if minutes <= 30 else 3

    report = declared(fee, cases=range(100)).check(lambda minutes: 0 if minutes < 30 else 3)
    assert report.findings == ("When `minutes` is 30, you answer 3 (1 case).",)

    def total(a, b):
        return a + b

    sums = declared(total, cases=[(a, 7 * a % 101) for a in range(1, 100)])
    report = sums.check(lambda a, b: a + b + (b == 8))
    assert not report.passed and not any(finding.when for finding in report.found)


def test_a_fault_that_comes_round_again_is_one_finding():
    def clock(seconds):
        return f"{seconds // 60}:{seconds % 60:02}"

    report = declared(clock, cases=range(400)).check(lambda s: f"{s // 60}:{s % 60}")
    assert report.findings == (
        "When dividing `seconds` by 60 leaves a remainder of 0 to 9, your answer is too short "
        "(all 70 cases).",
    )


def test_two_lists_are_compared():
    def union(a, b):
        return sorted({*a, *b})

    generator = random.Random(1)
    cases = [(generator.sample(range(12), 3), generator.sample(range(12), 3)) for _ in range(80)]
    [finding] = declared(union, cases=cases).check(lambda a, b: sorted(a + b)).findings
    assert finding.startswith("When `a` and `b` have an item in common, you return the right")


def test_a_letter_that_two_texts_share_is_not_blamed():
    def letters(text, times):
        return len(text) * times

    texts = ["xyz", "why", "abc", "cab", "bad", "dab"]
    counts = declared(letters, cases=[(text, n) for text in texts for n in range(1, 11)])
    report = counts.check(lambda text, n: len(text.strip("wz")) * n)
    assert report.findings and not any("contains" in finding for finding in report.findings)


def test_parts_name_what_is_left_out_also_in_grading():
    parcels = declared(postage, cases=PARCELS, parts=postage_parts)

    def answer(kilos, is_fast):
        return 3 + 2 * kilos

    for report in parcels.check(answer), as_graded(parcels, answer):
        assert report.findings == (
            "When the right answer counts something for speed, your answer is the right one "
            "without speed (all 30 cases).",
        )
        assert "In parts: the stamp 3 + weight 2 + speed 1" in str(report)


def test_facts_and_meanings_work_in_grading():
    parcels = declared(
        postage,
        cases=PARCELS,
        facts=lambda kilos, is_fast: {"the parcel is heavy": kilos > 20},
        wrong_answers=lambda kilos, is_fast: {postage(kilos, False): "you send it slowly"},
    )

    def answer(kilos, is_fast):
        return postage(kilos, is_fast and kilos <= 20)

    for report in parcels.check(answer), as_graded(parcels, answer):
        assert report.findings == (
            "When the parcel is heavy, you send it slowly (in all 10 cases where that can happen).",
        )
        assert "Here you send it slowly." in str(report)


def test_a_students_process_and_a_sample_get_no_words_of_other_cases():
    parcels = declared(
        postage, cases=PARCELS, wrong_answers=lambda k, _: {0: f"{k} kilos are free"}
    )
    recording = Recording.of(parcels)
    assert not recording.for_running().explanations.notes
    assert set(recording.explanations.of_cases([4]).meanings) == {"", "3 kilos are free"}


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ({"facts": ["heavy"]}, "`facts` must be a function"),
        ({"facts": lambda kilos: {}}, r"for the case \(1, False\), `facts` raises TypeError"),
        ({"facts": lambda *_: ["heavy"]}, "must return a dictionary"),
        ({"facts": lambda *_: {"heavy": "yes"}}, "must give True or False"),
        ({"facts": lambda *_: {3: True}}, "where there should be some words"),
        ({"parts": lambda *_: {"stamp": 3}}, "adds up to 3, but the right answer is 5"),
        ({"parts": lambda *_: {"stamp": "3"}}, "must give a number"),
        ({"wrong_answers": lambda *_: {"free": "you ask nothing"}}, "but an answer is a number"),
        ({"wrong_answers": lambda *_: {0: 7}}, "must give words"),
    ],
)
def test_a_faulty_option_is_refused_when_it_is_declared(option, said):
    with pytest.raises(DeclarationError, match=said):
        declared(postage, cases=PARCELS, **option)


def test_a_default_that_fills_up_is_noticed_and_no_stale_answer_is_shown():
    def letters(word):
        return {letter: word.count(letter) for letter in word}

    def answer(word, counts={}):  # noqa: B006 - the fault
        for letter in word:
            counts[letter] = counts.get(letter, 0) + 1
        return counts

    counting = declared(letters, cases=["a", "bb", "abc"])
    report = counting.check(answer)
    assert "Your code changes `counts`" in str(report)
    for each in report, as_graded(counting, answer):
        assert "two different results" in each.message and "Your answer" not in str(each)


def test_only_what_the_drawn_case_printed_is_shown():
    def answer(kilos, is_fast):
        print("weighing", kilos)
        return postage(min(kilos, 20), is_fast)

    parcels = declared(postage, cases=PARCELS)
    report = parcels.check(answer)
    assert (report.failure.printed, str(report).count("weighing")) == ("weighing 21", 1)
    assert "weighing" not in str(as_graded(parcels, answer))


def test_a_trick_report_says_which_card_was_picked_over_which():
    def ace_low(trump, played):
        def strength(card):
            return card[1] == trump[0], card[1] == played[0][1], "A23456789TJQK".index(card[0])

        return played.index(max(played, key=strength))

    report = check("trick_winner", ace_low)
    assert report.findings[0].startswith(
        "You pick a lower card over an ace of the same suit (in all"
    )
    trump, played = EXERCISES["trick_winner"].cases_under(None).all[report.failure.index].args
    picked, right = played[ace_low(trump, played)], played[int(report.failure.expected)]
    assert f"Here you pick {picked} over {right}." in str(report)


@pytest.mark.slow
def test_a_two_that_may_not_be_itself_is_named_for_the_program_that_does_that():
    from cardtutor.exercises.on_your_own.wild_twos import RANKS, best_category

    best_first = EXERCISES["wild_category"].form.choices

    def answer(hand):
        fixed = [card for card in hand if card[0] != "2"]
        if len(fixed) != 2:
            return best_category(fixed)
        others = [rank + suit for rank in RANKS for suit in "cdhs" if rank + suit not in hand]
        return min((best_category([*fixed, card]) for card in others), key=best_first.index)

    assert check("wild_category", answer).mistake == "never lets a two stand for itself"


def test_findings_do_not_speak_of_a_floats_digits_or_remainder():
    def compound(principal, rate, years):
        return principal * (1 + rate) ** years

    cases = [(100, 0.05, 1), (100, 0.1, 2), (0, 0.5, 3), (50, 0.0, 4)]
    cases += [(p, r, n) for p in (7771, 12.5) for r in (0.013, 0.07) for n in (0, 3, 30)]
    interest = declared(compound, cases=cases)
    for answer in (lambda p, r, n: round(compound(p, r, n), 2), lambda p, r, n: p):
        report = interest.check(answer)
        assert not report.passed
        assert "digit" not in str(report) and "remainder" not in str(report)


def test_one_wrong_answer_is_not_called_alike():
    def initials(name):
        return "".join(f"{word[0].upper()}." for word in name.split())

    names = ["ada lovelace", "Alan", "", "a b c", " two  gaps ", "grace b hopper", "x y"]
    findings = declared(initials, cases=names).check(lambda name: name[0]).findings
    assert findings[0] == "In 1 of 7 cases, your code raises an exception."


def test_the_items_that_every_failing_list_holds_are_named():
    def passes(marks):
        return sum(mark >= 40 for mark in marks)

    luck = random.Random(3)
    cases = [([luck.randrange(30, 70) for _ in range(3)],) for _ in range(150)]
    counting = declared(passes, cases=cases)
    [finding] = counting.check(lambda marks: passes(marks) - (40 in marks)).findings
    count = sum(40 in marks for (marks,) in cases)
    assert finding == f"When `marks` holds 40, your answer is 1 too low (all {count} cases)."

    unlucky = luck.sample(cases, 8)
    report = counting.check(lambda marks: passes(marks) + ((marks,) in unlucky))
    assert report.found and not any(finding.when for finding in report.found)


@pytest.mark.parametrize(
    ("late", "said"),
    [
        (lambda hours, minutes: (0, minutes), "the first item of your answer is 0"),
        (
            lambda hours, minutes: (hours, minutes + 2),
            "the second item of your answer is 2 too high",
        ),
        (
            lambda hours, minutes: (hours, -1 - minutes),
            "only the second item of your answer is wrong",
        ),
    ],
)
def test_one_item_of_a_tuple_is_described(late, said):
    def clock(minutes):
        return divmod(minutes, 60)

    report = declared(clock, cases=range(240)).check(
        lambda minutes: late(*clock(minutes)) if minutes >= 100 else clock(minutes)
    )
    assert report.findings == (f"When `minutes` is 100 or more, {said} (all 140 cases).",)
