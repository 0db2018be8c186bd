"""The games: what the checker, the interviewer and a worksheet need to know of each."""

from cardtutor.games import poker, tricks

GAMES = {game.key: game for game in (tricks.GAME, poker.GAME)}
