"""Python's values as the text that the command line would be given."""

from __future__ import annotations

import math
import numbers
import os
import re
import reprlib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _core
from ._errors import InputError, LimitError
from ._values import Linear, spell_fraction

MOST_DIGITS = 100_000  # As in a file.
MOST_ITEMS = 1_000_000  # In one list for a flag or a parameter, so that an endless iterator is refused.


def brief(value: object) -> str:
    """A short `repr`, for a message."""
    return 'a huge number' if isinstance(value, int) and value.bit_length() > 10_000 else reprlib.repr(value)


def encode(text: str) -> bytes:
    if '\0' in text:
        raise InputError(f'{brief(text)} holds a null character')
    try:
        return (
            os.fsencode(text) if not text.isascii() and re.search('[\udc80-\udcff]', text) else text.encode()
        )
    except UnicodeEncodeError:
        raise InputError(f'{ascii(text[:40])} is not valid Unicode') from None


def quote(text: str) -> str:
    """A name as the readers take it, whatever it holds."""
    plain = re.sub(r'[\x00-\x1f\x7f-\x9f]', ' ', text)
    return '"' + plain.replace('\\', '\\\\').replace('"', '\\"') + '"'


def spell_float(number: Any) -> str:
    """A float of Python or NumPy, as the number that was most likely meant."""
    if not math.isfinite(number):
        raise InputError(f'{number} is not a finite number')
    size = getattr(number, 'itemsize', 8)
    if size == 2:
        return str(number)
    return _core.spell_single(float(number)) if size == 4 else _core.spell_float(float(number))


def is_truth(value: object) -> bool:
    """Whether it is a bool of Python or NumPy."""
    return type(value).__name__ in ('bool', 'bool_')


def to_fraction(value: Any) -> Fraction:
    """The exact meaning of a number of any kind, or of text such as '2/3', '1e3' or '58%'."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if is_truth(value):
        return Fraction(bool(value))
    if isinstance(value, numbers.Real):
        return read_fraction(spell_float(value))
    if isinstance(value, (str, Decimal)):
        return read_fraction(str(value))
    raise InputError(f'{brief(value)} is not a number')


def read_fraction(written: str) -> Fraction:
    text = written.strip().replace('\N{MINUS SIGN}', '-')
    above, slash, below = text.removesuffix('%').partition('/')
    try:
        parts = Decimal(above), Decimal(below if slash else 1)
        if all(part.is_finite() for part in parts) and parts[1]:
            if any(abs(part.adjusted()) > MOST_DIGITS or len(text) > 2 * MOST_DIGITS for part in parts):
                raise LimitError(f'{brief(written)} has more than the limit of {MOST_DIGITS:,} digits')
            return Fraction(parts[0]) / Fraction(parts[1]) / (100 if text.endswith('%') else 1)
    except ArithmeticError:
        pass
    raise InputError(f'{brief(written)} is not a number', "write it as in '-3', '0.25', '2/3' or '58%'")


def is_list(value: object) -> bool:
    return (
        isinstance(value, Iterable)
        and not isinstance(value, (str, bytes, bytearray, Mapping))
        and getattr(value, 'ndim', 1) > 0
    )


def items_of(value: Any) -> list[Any]:
    items = [item for item, _ in zip(value, range(MOST_ITEMS + 1))]
    if len(items) > MOST_ITEMS:
        raise LimitError(f'a list has more than the limit of {MOST_ITEMS:,} items')
    return items


def spell_scalar(value: Any) -> str:
    if isinstance(value, (str, Linear)):
        return str(value)
    if is_truth(value):
        return 'true' if value else 'false'
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational):
        return spell_float(value)
    if isinstance(value, (numbers.Rational, Decimal)):
        return spell_fraction(to_fraction(value))
    raise TypeError(f'expected a number or text, not {brief(value)}')


def spell_range(numbers: range) -> str:
    return f'{spell_scalar(numbers.start)}..{spell_scalar(numbers.stop - 1)}'


def spell_list(value: Any) -> str:
    """One value or several, as in 10,6 or 1..3."""
    if isinstance(value, range) and value.step == 1 and value:
        return spell_range(value)
    return ','.join(map(spell_scalar, items_of(value))) if is_list(value) else spell_scalar(value)


def spell_setting(value: Any) -> str:
    """A value of the rules language."""
    return f'[{", ".join(map(spell_setting, items_of(value)))}]' if is_list(value) else spell_scalar(value)


def spell_parameters(params: Mapping[str, object]) -> list[str]:
    if not isinstance(params, Mapping):
        raise TypeError(f"params needs a dict, as in params={{'n': 21}}, not {brief(params)}")
    words = []
    for name, value in params.items():
        if not isinstance(name, str) or not name.isidentifier():
            raise InputError(f'{brief(name)} is not the name of a parameter')
        if isinstance(value, range) and not value:
            raise InputError(f"the sweep of '{name}' is empty: {value}", 'give a range that has values')
        words.append(f'{name}={spell_list(value) if isinstance(value, range) else spell_setting(value)}')
    return words
