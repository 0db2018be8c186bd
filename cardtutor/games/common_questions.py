"""Lines that every game's interviewer has. interview_wordings.toml has the ways to ask them."""

from importlib.resources import files

from cardtutor.games.script import aside, idle

WORDINGS = files("cardtutor.games") / "interview_wordings.toml"

CLASSES = idle(
    "classes",
    "Would you like a class for each player?",
    "How you arrange the code is your choice.",
    right="I may arrange the code as I like.",
    wrong="You expect a class for each player.",
)

ASIDES = (
    aside("jokers", "Are there jokers or wild cards?", "There are no jokers, and no card is wild."),
    aside(
        "deck",
        "What deck do we play with?",
        "One ordinary deck of 52 cards: four suits, with thirteen ranks in each.",
    ),
    aside(
        "repeats",
        "Can the same card appear twice?",
        "All the cards come from one deck, so no card appears twice.",
    ),
    aside(
        "any_house_rules",
        "Are there any house rules?",
        "Every table has its own ways, and ours seem normal to me. Ask me about a particular "
        "situation, and I will tell you how we play it.",
    ),
    aside(
        "tests",
        "What tests do you want?",
        "Plain `assert`s, in a function that is given the function to test. They should accept a "
        "right one and catch a wrong one. Step 2 says how far they must go.",
    ),
    aside(
        "tools",
        "Which language and libraries may I use?",
        "Python, with anything in its standard library. Do not call cardlib's own rules.",
    ),
    aside(
        "efficiency",
        "Does speed matter?",
        "Make it right and clear. Any straightforward version will be fast enough.",
    ),
)
