"""A made-up class, as Canvas would hand it over, on which to try `cardlib grade`."""

import nbformat

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.tables import table_bytes
from cardtutor.classroom.phrases import number
from cardtutor.classroom.worksheet.notebooks import worksheet
from cardtutor.classroom.zipping import zipped

ANSWERS = {
    "category": """def values(hand):
    found = sorted(["23456789TJQKA".index(card[0]) for card in hand], reverse=True)
    return [1, 0, -1] if found == [12, 1, 0] else found

def category(hand):
    high, mid, low = values(hand)
    run = high - mid == 1 and mid - low == 1
    if hand[0][1] == hand[1][1] == hand[2][1]:
        return "straight flush" if run else "flush"
    if high == low:
        return "three of a kind"
    if run:
        return "straight"
    return "pair" if high == mid or mid == low else "high card"
""",
    "winner": """\
ORDER = ["high card", "pair", "flush", "straight", "three of a kind", "straight flush"]

def score(hand):
    high, mid, low = values(hand)
    ranks = [mid, low, high] if mid == low else [high, mid, low]
    return ORDER.index(category(hand)), ranks

def winner(hand_a, hand_b):
    if score(hand_a) == score(hand_b):
        return "tie"
    return "A" if score(hand_a) > score(hand_b) else "B"
""",
    "legal_cards": """def beating(suit, played, hand):
    mine = [card for card in hand if card[1] == suit]
    rank = "23456789TJQKA".index
    best = max([rank(card[0]) for card in played if card[1] == suit], default=-1)
    return [card for card in mine if rank(card[0]) > best] or mine

def legal_cards(trump, played, hand):
    if not played:
        return hand
    led = played[0][1]
    broken = led != trump[0] and any(card[1] == trump[0] for card in played)
    following = beating(led, [] if broken else played, hand)
    return following or beating(trump[0], played, hand) or hand
""",
}
_NO_LOW_ACE = ("[1, 0, -1] if found == [12, 1, 0] else found", "found")
_SPAN_OF_TWO = ("high - mid == 1 and mid - low == 1", "high - low == 2")
_HIGH_KICKER = ("[mid, low, high] if mid == low else ", "")
_TIES_TO_B = ('return "tie"', 'return "B"')
_NEVER_BROKEN = ("[] if broken else played", "played")
_ASKS_CARDLIB = (
    "    if not played:",
    "    import cardlib\n    return cardlib.legal_cards(trump, played, hand)\n    if not played:",
)
# What each student changed in the right answers.
SLIPS = [
    [],
    [_NO_LOW_ACE],
    [_HIGH_KICKER, _NEVER_BROKEN],
    [_NO_LOW_ACE, _NEVER_BROKEN],
    [],
    [_SPAN_OF_TWO],
    [_TIES_TO_B, _NEVER_BROKEN],
    [_ASKS_CARDLIB],
]


def sample_files(assignment: Assignment) -> dict[str, bytes]:
    """Ten students: eight notebooks, one of them late, a PDF, and nothing from the last."""
    handout, uploads = worksheet(assignment), {}
    for place, slips in enumerate(SLIPS, start=1):
        late = "LATE_" if place == 5 else ""
        name = f"samplestudent{place:02}_{late}{100 + place}_{9000 + place}_{assignment.stem}.ipynb"
        uploads[name] = filled_in(handout, slips)
    uploads[f"samplestudent09_109_9009_{assignment.stem}.pdf"] = b"%PDF-1.4 (made up)"
    roster = [
        ["Student", "ID", "Section", f"{assignment.title} (1)"],
        ["    Points Possible", "", "", number(assignment.out_of)],
        *([f"Sample, Student {n:02}", str(100 + n), "Made-up class", ""] for n in range(1, 11)),
    ]
    return {"sample/submissions.zip": zipped(uploads), "sample/roster.csv": table_bytes(roster)}


def filled_in(handout: bytes, slips: list[tuple[str, str]]) -> bytes:
    """The handout, with answers that have these slips in them."""
    notebook = nbformat.reads(handout.decode(), 4)
    for cell in notebook.cells:
        for name, code in ANSWERS.items():
            if cell.cell_type == "code" and f"def {name}(" in cell.source:
                for right, wrong in slips:
                    code = code.replace(right, wrong)
                cell.source = code.strip()
    text: str = nbformat.writes(notebook)
    return text.encode()
