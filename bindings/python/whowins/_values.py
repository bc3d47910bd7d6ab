"""The numbers and records that answers are made of. The core builds them by name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from . import _core

__all__ = ['Bounded', 'Fraction', 'Linear', 'Number', 'Record', 'read_record', 'spell_fraction']


class Bounded(float):
    """A float whose true value is proved to lie between `low` and `high`. Arithmetic gives plain floats."""

    __slots__ = ('low', 'high')
    low: float
    high: float

    def __new__(cls, middle: float, low: float, high: float) -> Bounded:
        self = super().__new__(cls, middle)
        self.low = low
        self.high = high
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Bounded, (float(self), self.low, self.high)


class Linear:
    """An amount that depends on symbols: `constant`, plus each symbol of `terms` times its coefficient.

    >>> worth = Linear(Fraction(2), {'x': Fraction(-1, 19)})
    >>> print(worth)
    -1/19*x + 2
    >>> worth.at(x=19)
    Fraction(1, 1)
    """

    def __init__(self, constant: Fraction | Bounded, terms: Mapping[str, Fraction]) -> None:
        self.constant = constant
        self.terms = dict(terms)

    def at(self, /, **amounts: int | Fraction | float) -> Fraction | float:
        """Its value when each symbol has the given amount."""
        if missing := [symbol for symbol in self.terms if symbol not in amounts]:
            raise TypeError(f"at() needs an amount for '{missing[0]}'")
        return self.constant + sum(factor * amounts[symbol] for symbol, factor in self.terms.items())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Linear):
            return NotImplemented
        return (self.constant, self.terms) == (other.constant, other.terms)

    def __hash__(self) -> int:
        return hash((self.constant, frozenset(self.terms.items())))

    def __str__(self) -> str:
        parts = [
            symbol if factor == 1 else f'-{symbol}' if factor == -1 else f'{spell_fraction(factor)}*{symbol}'
            for symbol, factor in self.terms.items()
        ]
        if self.constant or not parts:
            parts.append(
                spell_fraction(self.constant) if isinstance(self.constant, Fraction) else str(self.constant)
            )
        return ' + '.join(parts).replace('+ -', '- ')

    def __repr__(self) -> str:
        return f'Linear({show(self.constant)}, {show(self.terms)})'


Number = Fraction | Bounded | Linear


class Record(Mapping[str, Any]):
    """A read-only mapping whose keys are also attributes: `move.value` is `move['value']`."""

    def __init__(self, entries: Mapping[str, Any]) -> None:
        self._entries = entries

    def __getitem__(self, key: str) -> Any:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __getattr__(self, key: str) -> Any:
        if key.startswith('_'):
            raise AttributeError(key)
        try:
            return self._entries[key]
        except KeyError:
            raise AttributeError(f"there is no '{key}' here; the keys are {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return show(dict(self))


def spell_fraction(number: Fraction) -> str:
    """As `str` would, but without Python's limit on digits."""
    numerator = _core.spell_whole(number.numerator)
    return numerator if number.denominator == 1 else f'{numerator}/{_core.spell_whole(number.denominator)}'


def show(value: object) -> str:
    """As `repr` would, but without Python's limit on digits."""
    if type(value) is int:
        return _core.spell_whole(value)
    if isinstance(value, Fraction):
        return f'Fraction({show(value.numerator)}, {show(value.denominator)})'
    if isinstance(value, tuple):
        return f'({", ".join(map(show, value))}{"," if len(value) == 1 else ""})'
    if isinstance(value, dict):
        return '{' + ', '.join(f'{key!r}: {show(item)}' for key, item in value.items()) + '}'
    return repr(value)


# The core gives these as text: counts that may pass 64 bits, and values of the rules language. Any other text
# stays text, though a move may well be called 1/2.
SPELLED_KEYS = frozenset(
    {
        'grundy',
        'heap',
        'heaps',
        'leave',
        'plays',
        'seed',
        'swings',
        'take',
        'takes',
        'parameters',
        'position',
        'variables',
    }
)


def read_record(entries: dict[str, Any]) -> Record:
    for key in SPELLED_KEYS.intersection(entries):
        entries[key] = read_spelled(entries[key])
    return Record(entries)


def read_spelled(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(read_spelled, value))
    if isinstance(value, Record):
        return Record({key: read_spelled(item) for key, item in value.items()})
    if not isinstance(value, str):
        return value
    if number := re.fullmatch(r'(0|-?[1-9][0-9]*)(?:/([1-9][0-9]*))?', value):
        whole = _core.read_whole(number[1])
        return Fraction(whole, _core.read_whole(number[2])) if number[2] else whole
    if value.startswith('[') and value.endswith(']') and (items := split_list(value[1:-1])) is not None:
        return tuple(map(read_spelled, items))
    return {'true': True, 'false': False}.get(value, value)


def split_list(inside: str) -> list[str] | None:
    """The items between a list's brackets, or None if it is some other text."""
    items: list[str] = []
    depth = 0
    for piece in inside.split(', ') if inside else ():
        items.append(f'{items.pop()}, {piece}' if depth else piece)
        depth += piece.count('[') - piece.count(']')
        if depth < 0:
            return None
    return None if depth or '(' in inside else items
