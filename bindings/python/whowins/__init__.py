"""An exact game solver: who wins, with what payoff, and how. Install it as `whowins-solver`.

>>> import whowins as ww
>>> ww.solve([[2, -3], [-3, 4]]).value
(Fraction(-1, 12), Fraction(1, 12))
>>> ww.solve('pim', params={'n': 21}).move
'take(1)'

Each command of the program is a function here, with a keyword for each flag.
"""
from . import _core
from ._commands import blackjack, check, convert, examples, nim, play, roulette, solve, stats
from ._errors import Error, InputError, InputWarning, InternalError, LimitError, UnsupportedError
from ._game import Game, Outcome, chance, draw, earn, end, lose, win
from ._progress import Progress
from ._result import Picture, Result, Verification
from ._session import Session, Values
from ._values import Bounded, Linear, Number, Record

__version__ = _core.version()

__all__ = [
    'blackjack', 'check', 'convert', 'examples', 'nim', 'play', 'roulette', 'solve', 'stats',
    'Error', 'InputError', 'InputWarning', 'InternalError', 'LimitError', 'UnsupportedError',
    'Game', 'Outcome', 'chance', 'draw', 'earn', 'end', 'lose', 'win',
    'Picture', 'Progress', 'Result', 'Session', 'Values', 'Verification',
    'Bounded', 'Linear', 'Number', 'Record',
]

# Tracebacks, help() and pickles then use the public names.
for _public in map(globals().get, __all__):
    if isinstance(_public, type) or type(_public) is type(solve):
        _public.__module__ = __name__
