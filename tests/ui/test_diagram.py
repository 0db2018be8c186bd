import random

from cardlib import Deck, legal_cards, ui
from cardlib.ui.diagram import DECISION, Fork


def readings(trump, played, hand):
    """What each box of the diagram means, from its words alone."""
    led = played[0].suit if played else None

    def held(suit):
        return [card for card in hand if card.suit == suit]

    def higher(suit):
        return [c for c in held(suit) if all(c.value > p.value for p in played if p.suit == suit)]

    return {
        "Are you leading?": not played,
        "Do you hold the led suit?": held(led),
        "Has a trump broken the trick?": led != trump and any(c.suit == trump for c in played),
        "Can you beat the led suit's highest card on the table?": higher(led),
        "Do you hold a trump?": held(trump),
        "Can you beat every trump on the table?": higher(trump),
        "Any card": list(hand),
        "Any card of the led suit": held(led),
        "A card of the led suit that beats it": higher(led),
        "A trump that beats them all": higher(trump),
        "Any trump": held(trump),
    }


def test_following_the_diagram_gives_the_legal_cards():
    generator, paths = random.Random(0), set()
    for seed in range(1000):
        deck = Deck(seed)
        position = generator.choice("cdhs"), deck.deal(seed % 4), deck.deal(generator.randint(1, 5))
        means, node, path = readings(*position), DECISION, ""
        while isinstance(node, Fork):
            is_so = means[node.question]
            node, path = (node.yes, path + "y") if is_so else (node.no, path + "n")
        assert means[node] == legal_cards(*position)
        paths.add(path)
    assert len(paths) == 7


def test_the_whole_diagram_is_in_its_alt_text():
    diagram = ui.trick_diagram()
    assert repr(diagram).count("Play ") == diagram._repr_html_().count("Play ") == 7
