"""The program loads nothing that is only under the GPL, not even through another library."""
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

BINARY = sys.argv[1]
# Libraries that numerical ones tend to bring with them.
GPL = 'gf2x ntl readline history glpk gsl gslcblas gdbm cholmod umfpack spqr fftw3 pari'.split()
ALLOWED = {
    'LGPL': 'gmp gmpxx c m dl rt pthread mvec quadmath iconv',
    "GCC's runtime exception": 'stdc++ gcc_s gfortran gomp atomic',
    'Eclipse': 'Clp ClpSolver CoinUtils Osi',
    'permissive': 'tbb hwy hwy_contrib fmt edit tinfo tinfow ncurses ncursesw bsd md utf8proc zip pugixml '
                  'z bz2 lzma zstd crypto lapack blas cblas openblas atlas blis '
                  'c++ c++abi unwind asan ubsan tsan',
}


def loaded():
    listing = subprocess.run(['ldd', BINARY], capture_output=True, text=True, check=True).stdout
    return set(re.findall(r'^\s*lib(\S+?)\.so', listing, re.MULTILINE))


@unittest.skipUnless(shutil.which('ldd'), 'ldd is missing')
class Licences(unittest.TestCase):
    def test_no_library_is_under_the_gpl(self):
        self.assertIn('gmp', loaded())
        self.assertEqual(loaded() & set(GPL), set())

    def test_the_licence_of_every_library_has_been_looked_up(self):
        unknown = loaded() - set(' '.join(ALLOWED.values()).split())
        release = Path('/etc/os-release')
        # Each system builds its libraries with other options, so the list is whole only for that of CI.
        if unknown and not (release.exists() and 'bookworm' in release.read_text()):
            self.skipTest(f'not looked up: {", ".join(sorted(unknown))}')
        self.assertEqual(unknown, set())


if __name__ == '__main__':
    unittest.main(argv=['licences_test'])
