"""A solved question."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal

from ._errors import Error, InputError
from ._keys import AnswerKeys
from ._question import Question, StoredQuestion
from ._values import Record

if TYPE_CHECKING:
    # Any, where pandas is not installed.
    from pandas import DataFrame  # type: ignore[import-not-found, import-untyped, unused-ignore]


class Picture(str):
    """The text of an SVG picture, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(f'<an SVG picture of {len(self):,} characters>')


class Verification(Record):
    """What independent code made of an answer, in sentences. It is true if anything was `confirmed`, and
    `verified` says whether everything was."""

    verified: bool
    confirmed: tuple[str, ...]
    unconfirmed: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.confirmed)

    def __repr__(self) -> str:
        parts = (('Verified.', self.confirmed), ('Not verified.', self.unconfirmed))
        return '\n'.join(' '.join((verdict, *sentences)) for verdict, sentences in parts if sentences)


class Result(AnswerKeys):
    """An answer. Each key of the command's JSON is an attribute and an item, and `keys()` lists them.

    Lists are tuples. A number is a `Fraction`, a `Bounded` or a `Linear`; counts and heaps are `int`.
    `repr()` gives the answer in words, and a notebook shows its tables and its picture.
    """

    def __init__(
        self, keys: Mapping[str, Any], json: str, question: Question | StoredQuestion, shows_json: bool
    ) -> None:
        super().__init__({'schema': 1, **keys})
        self._json = json
        self._question = question
        self._shows_json = shows_json
        self._summary: str | None = None

    def explain(self) -> str:
        """The answer in words, and then the worked solution."""
        return str(self._question.ask('explain'))

    def picture(self, format: Literal['svg', 'dot'] = 'svg') -> str:
        """The game tree, a plot or a chart: as SVG that a notebook draws, or as DOT for Graphviz."""
        if format not in ('svg', 'dot'):
            raise InputError(f'{format!r} is not a format of picture', "choose 'svg' or 'dot'")
        text: str = self._question.ask('picture', format)
        return Picture(text) if format == 'svg' else text

    def verify(self) -> Verification:
        """Checks the answer by independent code. A wrong one raises `InternalError`."""
        return Verification(self._question.ask('verify'))

    def json(self) -> str:
        """The text that the command line gives with --json."""
        return self._json

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, whole or not at all. Its extension chooses what:

        .html, .md, .tex: a handout, with the question, the working and the picture.
        .txt: the working. .json: the keys. .svg, .dot: the picture.
        .csv: the table of positions, of heaps or of a sweep.
        .solution: every value, which solve() and play() then take for the rules. This solves the game again;
        solve(..., save=path) does not.
        """
        self._question.ask('save', os.fsdecode(path))

    def frame(self, key: str | None = None) -> DataFrame:
        """One of the answer's lists as a pandas DataFrame, with a column for each key of its entries.

        Without `key` it is the main one: 'sweep', 'table', 'chart', 'moves' and so on. A `position` and
        `parameters` are spread into a column for each variable.
        """
        try:
            import pandas  # type: ignore[import-not-found, import-untyped, unused-ignore]
        except ImportError as error:
            raise ImportError('frame() needs pandas: pip install pandas') from error

        lists = [
            name
            for name, rows in self.items()
            if isinstance(rows, tuple) and all(isinstance(row, Record) for row in rows)
        ]
        if key is None:
            key = next((name for name in ('sweep', 'table', 'chart', *lists) if name in lists), None)
        if key is None or key not in lists:
            raise InputError(
                'this answer has no table' + (f' {key!r}' if key else ''),
                f'its tables: {", ".join(lists)}' if lists else '',
            )
        rows = [spread(row) for row in self[key]]
        columns = {name: [row.get(name) for row in rows] for name in dict.fromkeys(chain.from_iterable(rows))}
        # Left to itself, pandas would round integers to floats in a column that has a gap.
        return pandas.DataFrame(
            {
                name: pandas.Series(cells, dtype=object if None in cells else None)
                for name, cells in columns.items()
            }
        )

    def __repr__(self) -> str:
        if self._shows_json:
            return self._json.rstrip()
        if self._summary is None:
            text = self.get('explanation') or self._question.ask('summary')
            checked = f'\n{Verification(self)!r}' if 'verified' in self else ''
            self._summary = (text + checked).rstrip()
        return self._summary

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str | None:
        try:
            html: str | None = None if self._shows_json else self._question.ask('fragment')
        except Error:
            return None  # The working may pass a limit that the answer did not; the notebook then shows text.
        folded = 'Question' if 'explanation' in self else 'Question|Worked solution'
        return html and re.sub(
            rf'<section>\n<h2>({folded})</h2>(.*?)</section>',
            r'<details><summary>\1</summary>\2</details>',
            html,
            flags=re.DOTALL,
        )

    def __getstate__(self) -> dict[str, object]:
        repr(self)  # So that showing the copy does not solve it again.
        return {**vars(self), '_question': self._question.stored()}


def spread(row: Record) -> dict[str, object]:
    columns: dict[str, object] = {}
    for key in ('parameters', 'position'):
        if isinstance(row.get(key), Record):
            columns |= {
                f'{key}.{name}' if name in row and name != key else name: value
                for name, value in row[key].items()
            }
    return columns | {
        key: value
        for key, value in row.items()
        if not (key in ('parameters', 'position') and isinstance(value, Record))
    }
