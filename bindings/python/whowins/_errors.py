"""What goes wrong, with its place."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping
from typing import Any


class Error(Exception):
    """Why a question was not answered. `str()` gives the whole report, with the line at fault.

    Attributes:
        message: What is wrong.
        hint: The fix; it may be empty.
        file, line, column: The place, counted from 1. Each is None where it does not apply.
        notes: Context, such as the moves that reach a position.
        status: The exit status that the command line would have.
    """

    status = 5

    def __init__(
        self,
        message: str,
        hint: str = '',
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        notes: tuple[str, ...] = (),
        report: str = '',
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.file = file
        self.line = line
        self.column = column
        self.notes = notes
        self._report = report or (f'{message}\n  hint: {hint}' if hint else message)

    def __str__(self) -> str:
        return self._report

    def _add_note(self, note: str) -> None:
        self.notes += (note,)
        self._report += f'\n  {note}'


class InputError(Error, ValueError):
    """The game or the question is wrong."""

    status = 2


class LimitError(Error):
    """A limit was reached: of memory, of disk space, or one that the manual states."""

    status = 3


class UnsupportedError(Error):
    """The game is valid, but of a kind that is not solved."""

    status = 4


class InternalError(Error):
    """A fault in whowins, such as an answer that did not verify."""


class InputWarning(UserWarning):
    """The question was answered, but part of it could be read another way, or has no effect."""


def keyword_for(flag: str) -> str:
    """'up_to' for 'up-to', and 'from_' for 'from'."""
    name = flag.replace('-', '_')
    return name + '_' if keyword.iskeyword(name) else name


def from_core(status: int, facts: Mapping[str, Any]) -> Error:
    report = facts['report'].rstrip().removeprefix('whowins: error: ').replace(': error: ', ': ', 1)
    if flags := dict.fromkeys(
        re.findall(r'(?<![\w-])--([a-z][a-z0-9-]*)', f'{facts["message"]} {facts["hint"]}')
    ):
        flags.pop('help', None)
        keywords = ', '.join(f'--{flag} is {keyword_for(flag)}=' for flag in flags)
        report += f'\n  in Python: {keywords}' if keywords else ''
    kinds = {kind.status: kind for kind in (InputError, LimitError, UnsupportedError, InternalError)}
    return kinds[status](**{**facts, 'report': report})
