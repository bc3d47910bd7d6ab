"""A question in the core's hands, which can be stopped, asked for more, and pickled."""

from __future__ import annotations

import threading
from typing import Any

from . import _core, _options
from ._errors import InputError, UnsupportedError
from ._game import Game, Numbered
from ._progress import ProgressOption, Watcher
from ._spelling import encode

SECONDS_BETWEEN_LOOKS = 0.02  # Ctrl-C is noticed within this.


class Question:
    """The core works on a thread of its own while the caller waits without the GIL. On Ctrl-C the caller
    leaves at once, and the thread ends when it next looks at its flag.

    A class needs the GIL, and a tiny table takes less time than a thread does to start. Those run in the
    caller's thread, which the core lets back into Python every few milliseconds.
    """

    def __init__(
        self,
        command: str,
        words: list[bytes],
        options: dict[str, bytes],
        *,
        texts: dict[bytes, bytes],
        game: Game | None = None,
        is_tiny: bool = False,
        progress: ProgressOption = None,
        reads_disk: bool = True,
    ) -> None:
        self._command = command
        self._words = words
        self._options = options
        self._game = game
        self._progress = progress
        self._runs_here = is_tiny or game is not None
        # The core only borrows this.
        self._numbered = None if game is None else Numbered(game)
        self._work = _core.Work(command, words, options, texts, reads_disk, self._numbered)
        self._lock = threading.RLock()
        self._is_busy = False

    def ask(self, step: str, argument: str = '') -> Any:
        with self._lock:
            if self._is_busy:
                raise InputError('a result cannot be used by a callback that it is waiting for')
            watcher = Watcher(self._work, self._progress)
            try:
                self._is_busy = True
                if self._runs_here:
                    return self._work.run_here(step, encode(argument), watcher)
                return self._wait_for(step, encode(argument), watcher)
            finally:
                self._is_busy = False
                watcher.close()

    def _wait_for(self, step: str, argument: bytes, watcher: Watcher) -> Any:
        while not self._work.wait(SECONDS_BETWEEN_LOOKS):
            pass  # A step that was stopped has yet to end.
        try:
            self._work.start(step, argument)
            while not self._work.wait(SECONDS_BETWEEN_LOOKS):
                watcher.look()
        except BaseException:
            self._work.stop()
            raise
        return self._work.take()

    def stored(self) -> StoredQuestion:
        """All that it takes to ask again, without writing any file."""
        outputs = {row['name'] for row in _options.table()[self._command].values() if row['type'] == 'output'}
        outputs.add('scratch')
        options = {name: value for name, value in self._options.items() if name not in outputs or not value}
        return StoredQuestion(self._command, self._words, options, self._work.texts(), self._game)


class StoredQuestion:
    """What a pickled result keeps of its question. It is solved again when something more is asked."""

    def __init__(
        self,
        command: str,
        words: list[bytes],
        options: dict[str, bytes],
        texts: dict[bytes, bytes],
        game: Game | None,
    ) -> None:
        import pickle

        self._request = command, words, options
        self._texts = texts
        self._solved: Question | None = None
        try:
            # As bytes, so that the answer can be read where the class is unknown.
            self._game: bytes | None = pickle.dumps(game)
        except (pickle.PicklingError, AttributeError, TypeError):
            self._game = None

    def ask(self, step: str, argument: str = '') -> Any:
        import pickle

        if self._solved is None:
            if self._game is None:
                raise UnsupportedError(
                    "this result was pickled without its game, whose class can't be pickled",
                    'define the class at the top of a module, or solve the game again',
                )
            question = Question(
                *self._request, texts=self._texts, game=pickle.loads(self._game), reads_disk=False
            )
            question.ask('run')
            self._solved = question
        return self._solved.ask(step, argument)

    def stored(self) -> StoredQuestion:
        return self

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), '_solved': None}
