"""Games written as classes, for the tests."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import whowins as ww

Moves = Iterator[tuple[str, Any]]
Pair = tuple[int, int]


class Marbles(ww.Game):
    """Take 1, 2 or 3; whoever cannot move loses."""

    players = ('Max', 'Min')

    def __init__(self, marbles: int = 10) -> None:
        self.start = (marbles, 0)

    def mover(self, position: Pair) -> int:
        return position[1]

    def moves(self, position: Pair) -> Moves:
        left, player = position
        for taken in range(1, min(3, left) + 1):
            yield f'take({taken})', (left - taken, 1 - player)

    def stuck(self, position: Pair) -> Any:
        return ww.lose(position[1])


class Rolls(ww.Game):
    """Roll a die up to three times, and earn the last roll."""

    players = ('You',)
    scoring = 'earnings'
    start = ww.chance((Fraction(1, 6), (face, 2)) for face in range(1, 7))

    def moves(self, position: Pair) -> Moves:
        face, rolls_left = position
        yield 'keep', ww.earn([face], ww.end())
        if rolls_left:
            yield 'roll', ww.chance((1 / 6, (face, rolls_left - 1)) for face in range(1, 7))


class Listed(ww.Game):
    """A game whose moves are in a dict. Its positions are numbers, whose parity gives the mover."""

    players = ('Even', 'Odd')
    start = 0

    def __init__(self, listed: dict[int, Any], **attributes: object) -> None:
        self.listed = listed
        vars(self).update(attributes)

    def mover(self, position: int) -> int:
        return position % 2

    def moves(self, position: int) -> Any:
        return self.listed.get(position, ())
