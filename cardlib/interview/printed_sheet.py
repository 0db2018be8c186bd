"""The interviewer's sheet: two printed pages, with all that a partner needs to play the part."""

from cardlib.cards import Cards
from cardlib.checker.report import Rows
from cardlib.games.script import MINUTES, Problem, Topic
from cardlib.interview.debrief import exposing_rows
from cardlib.interview.secret import Secret, draw
from cardlib.ui.answer_forms import argument_rows
from cardlib.ui.faces import SYMBOLS
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.rich import words

_STYLE = """
@page { margin: 12mm }
body { font: 9.5pt/1.3 Arial, Helvetica, sans-serif; color: #000; background: #fff;
       max-width: 186mm; margin: 0 auto }
@media screen { body { padding: 8mm } }
h1 { font-size: 14pt; margin: 0 }
h2 { font-size: 11pt; margin: .8em 0 .2em; break-after: avoid }
p, ol { margin: .3em 0 }
ol { padding-left: 1.6em }
li { margin: .2em 0 }
table { border-collapse: collapse; width: 100% }
th, td { border: 1px solid #999; padding: 2px 5px; text-align: left; vertical-align: top }
tr, li { break-inside: avoid }
td:first-child { width: 24% }
td:last-child { white-space: nowrap }
"""


def page(problem: Problem, seed: int, warm_up: bool) -> str:
    secret = draw(problem, seed, warm_up)
    title = f"Interviewer's sheet: {problem.title}, seed {seed}{', warm-up' * warm_up}"
    call = f'interview.start("{problem.name}", seed={seed}{", warm_up=True" * warm_up})'
    wanted = ", ".join(f"`{name}`" for name in problem.wanted)
    body = (
        tag("h1", title),
        _paragraph(
            f"Keep this from the candidate, who runs `{call}`. Allow {MINUTES} minutes: 5 for "
            "questions, 25 for code and tests, 5 for the rule change and 10 for follow-ups."
        ),
        tag("h2", "1. Say this, and no more"),
        _paragraph(f'"{problem.prompt}"'),
        tag("h2", "2. Answer only what is asked"),
        _paragraph(
            "An assumption said aloud counts as a question: confirm it or correct it. Tick each "
            "point that comes up before the code does. Later, try the cases of the others."
        ),
        _questions(problem, secret),
        _paragraph(f"Anything else is up to the candidate, who hands in {wanted}."),
        tag("h2", "3. Hints, one at a time, if the candidate is stuck"),
        tag("ol", *(tag("li", words(hint)) for hint in problem.hints)),
        tag("h2", "4. Once the code works, change one rule"),
        _paragraph(secret.change),
        tag("p", *_change_case(problem, secret)),
        tag("h2", "5. Follow-ups, with model answers"),
        tag(
            "ol",
            *(
                tag("li", tag("b", follow_up.question), " ", words(follow_up.model_answer))
                for follow_up in problem.follow_ups
            ),
        ),
        tag("h2", "6. Marks"),
        tag("ol", *(tag("li", f"☐ {mark.title}") for mark in problem.marks)),
        _paragraph("Time taken: ________  Hints given: ____  One thing to do better: " + "_" * 30),
    )
    head = Markup('<meta charset="utf-8">'), tag("title", title), tag("style", Markup(_STYLE))
    return f"<!DOCTYPE html>\n{tag('html', tag('head', *head), tag('body', *body), lang='en')}"


def _paragraph(text: str) -> Markup:
    return tag("p", words(text))


def _questions(problem: Problem, secret: Secret) -> Markup:
    header = tag("tr", *(tag("th", text) for text in ("Question", "Your answer", "A case to try")))
    topics = (topic for topic in problem.topics if topic.weight != "idle")
    return tag("table", header, *(_question(problem, topic, secret) for topic in topics))


def _question(problem: Problem, topic: Topic, secret: Secret) -> Markup:
    answer = topic.answer_under(secret.rules)
    is_unusual = answer != topic.answer_under(problem.game())
    is_marked = topic.weight == "vital" and not topic.is_moot(secret.rules)
    rows, arguments = exposing_rows(problem, topic, secret.rules), len(problem.params)
    given, right = rows[:arguments], rows[arguments : arguments + 1]
    return tag(
        "tr",
        tag("td", f"☐ {topic.question}", "" if is_marked else " (not marked)"),
        tag("td", tag("b", "House rule. ") if is_unusual else "", words(answer)),
        tag("td", *((_case(given), tag("br"), tag("b", _case(right))) if rows else ())),
    )


def _change_case(problem: Problem, secret: Secret) -> tuple[str, ...]:
    for args in secret.announced[0].cases:
        before, after = (problem.referee(args, r) for r in (secret.rules, secret.changed_rules))
        if before != after:
            rows = (*argument_rows(problem.params, args), ("Before", before), ("Now", after))
            return tag("b", "A case to try. "), _case(rows)
    raise AssertionError("the change changes no answer")


def _case(rows: Rows) -> Markup:
    """Cards as text, which prints small and sharp on any printer."""

    def written(shown: Cards | str) -> str:
        if isinstance(shown, str):
            return shown
        return " ".join(f"{card.rank}{SYMBOLS[card.suit]}\ufe0e" for card in shown) or "empty"

    return join("; ".join(f"{label}: {written(shown)}" for label, shown in rows))
