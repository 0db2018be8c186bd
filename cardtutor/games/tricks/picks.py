"""What it means to pick the wrong card as a trick's winner, and facts about a whole trick."""

from cardlib.cards import RANKS
from cardtutor.checker.card_facts import A_RANK, is_above_nine


def trick_facts(trump: str, played: list[str]) -> dict[str, bool]:
    suits = [card[1] for card in played]
    trumps = suits.count(trump[0])
    contenders = [card for card in played if card[1] == (trump[0] if trumps else suits[0])]
    values = [RANKS.index(card[0]) for card in contenders]
    winner = contenders[values.index(max(values))]
    return {
        "a trump is played": trumps > 0,
        "no trump is played": trumps == 0,
        "a trump is led": suits[0] == trump[0],
        "the led suit is not trumps": suits[0] != trump[0],
        "several trumps are played": trumps > 1,
        "the first card should win": winner == played[0],
        "the first card should not win": winner != played[0],
        "the last card should win": winner == played[-1],
        "the winning card is an ace": winner[0] == "A",
        "the winning card is a ten": winner[0] == "T",
        "the winning card is above 9": is_above_nine(winner[0]),
    }


def wrong_picks(trump: str, played: list[str]) -> dict[int, list[str]]:
    """For each index, what picking it means: first by the cards, then by their roles."""
    led = played[0][1]

    def role(card: str) -> str:
        if card[1] == trump[0]:
            return "trump"
        return "card of the led suit" if card[1] == led else "discard"

    winner = max(played, key=lambda c: (c[1] == trump[0], c[1] == led, RANKS.index(c[0])))
    picks = {}
    for index, card in enumerate(played):
        meanings = [f"you pick {card} over {winner}"]
        if card[1] == winner[1]:
            when = "later" if index > played.index(winner) else "earlier"
            meanings += [
                f"you pick a lower {role(card)} over a higher one",
                f"you pick a lower {role(card)}, played {when}, over a higher one",
                "you pick a lower card over a higher one of the same suit",
                f"you pick a lower card, played {when}, over a higher one of the same suit",
                f"you pick a lower card over {A_RANK[winner[0]]} of the same suit",
                f"you pick {A_RANK[card[0]]} over a higher card of the same suit",
                f"you pick {A_RANK[card[0]]} over {A_RANK[winner[0]]} of the same suit",
            ]
        else:
            meanings.append(f"you pick a {role(card)} over a {role(winner)}")
            if RANKS.index(card[0]) > RANKS.index(winner[0]):
                meanings.append(f"you pick a {role(card)} over a {role(winner)} of lower rank")
            if card[1] == led:  # Only a trump can have beaten it.
                picked, best = A_RANK[card[0]], A_RANK[winner[0]]
                meanings.append(f"you pick {picked} of the led suit over {best} of trumps")
        picks[index] = meanings
    return picks
