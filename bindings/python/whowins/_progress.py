"""Showing how far long work is."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import Any

from . import _core
from ._values import Record

QUIET_SECONDS = 1.0  # Shorter work shows nothing.
SECONDS_BETWEEN_LINES = 0.2
SECONDS_BETWEEN_CALLS = 0.015


class Progress(Record):
    """How far the work is. `str()` gives it as a line.

    Attributes:
        stage: 'exploring', 'solving' and so on.
        done, unit: How many 'positions', 'heaps' or the like this stage has done.
        total: What `done` will reach, or None if that is unknown.
        memory: The bytes taken since the call began.
        seconds: Since the stage began.
        note: A remark on the work, such as why it is slow. It is usually empty.
    """

    stage: str
    done: int
    unit: str
    total: int | None
    memory: int
    seconds: float
    note: str
    text: str

    def __str__(self) -> str:
        return self.text


ProgressOption = bool | Callable[[Progress], object] | None


class TerminalLine:
    def __init__(self) -> None:
        self._width = 0
        self._note = ''

    def __call__(self, progress: Progress) -> None:
        if progress.note != self._note:
            self._note = progress.note
            self.clear()
            print(f'note: {progress.note}', file=sys.stderr)
        print(f'\r{progress.text:{self._width}}', end='', file=sys.stderr, flush=True)
        self._width = len(progress.text)

    def clear(self) -> None:
        if self._width:
            print(f'\r{"":{self._width}}\r', end='', file=sys.stderr, flush=True)


class NotebookLine:
    def __init__(self) -> None:
        self._handle: Any = None

    def __call__(self, progress: Progress) -> None:
        shown = {'text/plain': progress.text + (f'\nnote: {progress.note}' if progress.note else '')}
        if self._handle is None:
            self._handle = sys.modules['IPython.display'].display(shown, raw=True, display_id=True)
        else:
            self._handle.update(shown, raw=True)

    def clear(self) -> None:
        if self._handle is not None:
            self._handle.update({'text/plain': '', 'text/html': ''}, raw=True)


def usual_line(is_asked_for: bool) -> TerminalLine | NotebookLine | None:
    """Unless asked, a script shows nothing: only a notebook does, or a person's prompt."""
    shell = sys.modules['IPython'].get_ipython() if 'IPython.display' in sys.modules else None
    if hasattr(shell, 'kernel'):
        return NotebookLine()
    is_at_prompt = hasattr(sys, 'ps1') and sys.stderr is not None and sys.stderr.isatty()
    return TerminalLine() if is_asked_for or is_at_prompt else None


class Watcher:
    """Passes the progress of one step on, in the caller's thread."""

    def __init__(self, work: _core.Work, option: ProgressOption) -> None:
        self._work = work
        self._option = option
        self._line: TerminalLine | NotebookLine | None = None
        self._due = time.monotonic() + (0 if callable(option) else QUIET_SECONDS)

    def look(self) -> None:
        if self._option is False or (now := time.monotonic()) < self._due:
            return
        if callable(self._option):
            show: Callable[[Progress], object] | None = self._option
            self._due = now + SECONDS_BETWEEN_CALLS
        else:
            show = self._line = self._line or usual_line(self._option is True)
            self._due = now + SECONDS_BETWEEN_LINES
        if show is not None and (progress := self._work.progress()) is not None:
            show(Progress(progress))

    def close(self) -> None:
        if self._line is not None:
            self._line.clear()
