"""Checks the repaired wheel in an environment that has no other package, not even pytest."""

import importlib.metadata
import re
import sys
import unittest
from fractions import Fraction
from pathlib import Path

import whowins as ww

# What the manylinux standard lets a wheel take from the system.
FROM_THE_SYSTEM = {'c', 'm', 'dl', 'rt', 'pthread', 'util', 'stdc++', 'gcc_s', 'z'}


class Alone(unittest.TestCase):
    def test_nothing_else_is_installed(self) -> None:
        self.assertEqual([found.name for found in importlib.metadata.distributions()], ['whowins-solver'])
        self.assertEqual(importlib.metadata.version('whowins-solver'), ww.__version__)

    def test_it_solves_without_numpy_and_says_what_a_frame_needs(self) -> None:
        result = ww.solve([[2, -3], [-3, 4]])
        self.assertEqual(result.value[0], Fraction(-1, 12))
        with self.assertRaisesRegex(ImportError, 'needs pandas'):
            result.frame()

    def test_it_loads_its_own_libraries(self) -> None:
        mapped = set(re.findall(r' (/\S*/lib([^/.]+)\.so\S*)', Path('/proc/self/maps').read_text()))
        outside = {name for path, name in mapped if not path.startswith((sys.prefix, sys.base_prefix))}
        self.assertLessEqual(outside, FROM_THE_SYSTEM)
        self.assertTrue(any(name.startswith('gmp-') for _, name in mapped))

    def test_it_has_its_types_and_notices(self) -> None:
        files = {file.name: file for file in importlib.metadata.files('whowins-solver') or ()}
        self.assertLessEqual({'py.typed', '_commands.pyi', '_core.pyi', 'LICENSE'}, files.keys())
        self.assertIn('Eclipse Public License', files['NOTICE'].read_text())
        self.assertIn('LESSER GENERAL PUBLIC LICENSE', files['LGPL-3.txt'].read_text())
        clp_terms = next(file for name, file in files.items() if re.fullmatch(r'coinor-libclp.*\.txt', name))
        self.assertIn('DISCLAIMER OF LIABILITY', clp_terms.read_text())


if __name__ == '__main__':
    unittest.main()
