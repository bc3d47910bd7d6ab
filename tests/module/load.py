"""Another program can load the library as part of a shared module, and solve a game with it."""
import ctypes
import sys
import unittest
from pathlib import Path


class Module(unittest.TestCase):
    def test_kuhn_poker_is_worth_what_kuhn_found(self):
        value_of = ctypes.CDLL(sys.argv[1]).value_of
        value_of.restype = ctypes.c_double
        game = Path(__file__).parents[2] / 'examples/kuhn-poker.tree'
        self.assertAlmostEqual(value_of(game.name.encode(), game.read_bytes()), -1 / 18)


if __name__ == '__main__':
    unittest.main(argv=['load'])
