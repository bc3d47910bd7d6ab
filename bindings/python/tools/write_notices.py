"""Adds to an unpacked wheel the licence of everything that it holds. It needs Debian's records of packages.

usage: write_notices.py MODULE FOLDER
MODULE is the compiled module from before the wheel was repaired. The source packages that must be published
beside the wheel are printed.
"""

import importlib.metadata
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# By the name of a library's file. A wheel with any other is refused, until its licence has been looked up.
BUNDLED = {
    'gmp': 'LGPL-3.0-or-later',
    'gmpxx': 'LGPL-3.0-or-later',
    'quadmath': 'LGPL-2.1-or-later',
    'Clp': 'EPL-1.0',
    'ClpSolver': 'EPL-1.0',
    'CoinUtils': 'EPL-1.0',
    'gfortran': 'GPL-3.0-or-later WITH GCC-exception-3.1',
    'tbb': 'Apache-2.0',
    'hwy': 'Apache-2.0',
    'hwy_contrib': 'Apache-2.0',
    'crypto': 'Apache-2.0',
    'blas': 'BSD-3-Clause',
    'lapack': 'BSD-3-Clause',
    'edit': 'BSD-3-Clause',
    'zip': 'BSD-3-Clause',
    'zstd': 'BSD-3-Clause',
    'bsd': 'BSD-3-Clause and others',
    'md': 'BSD-3-Clause and others',
    'bz2': 'bzip2-1.0.6',
    'fmt': 'MIT',
    'pugixml': 'MIT',
    'tinfo': 'X11',
    'utf8proc': 'MIT and Unicode',
}
# Debian's packages of headers that are compiled into the module itself.
HEADERS = {'libcli11-dev': 'BSD-3-Clause', 'nlohmann-json3-dev': 'MIT'}
COMMON_LICENCES = Path('/usr/share/common-licenses')

NOTICE = """\
whowins is under the MIT licence, in LICENSE. This wheel also holds the libraries below, under
licences of their own. Their copyright notices and terms are in the folder third-party.

{table}

GMP is used under the GNU Lesser General Public License, version 3, and not under the GPL that it
also offers. libquadmath is used under version 2.1 of that licence. Each is a shared library in
whowins_solver.libs, which you may replace with a build of your own under the same file name.
Installing whowins from its source archive links it against the libraries of your system instead.

Clp and CoinUtils are used under the Eclipse Public License 1.0. On behalf of all their
contributors, all warranties and conditions, express or implied, are disclaimed, including those of
title, non-infringement, merchantability and fitness for a particular purpose; and all liability for
damages is excluded, including direct, indirect, special, incidental and consequential damages, such
as lost profits. Any terms that differ from that licence are offered by the authors of whowins
alone.

The libraries are the system's own builds, of which only the file names and search paths were
changed. The source of those under the LGPL, the GPL or the EPL is in whowins-wheel-libraries.tar,
which is published beside this wheel. On {system}, `apt-get source SOURCE` also fetches the source
of any that has a version above.
"""


class Package(NamedTuple):
    name: str
    source: str  # As apt-get takes it: name=version.


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def package_named(name: str) -> Package:
    fields = output_of(
        'dpkg-query', '--show', '--showformat=${Package} ${source:Package}=${source:Version}\n', name
    )
    return Package(*fields.split()[:2])


def owner_of(library: Path) -> Package:
    # dpkg may know a file in /usr/lib by its older name, in /lib.
    found = output_of('dpkg-query', '--search', f'*{str(library.resolve()).removeprefix("/usr")}')
    return package_named(found.partition(': ')[0])


def bundled_packages(module: str, folder: Path) -> dict[Package, str]:
    loaded = dict(re.findall(r'^\s*lib(\S+?)\.so\S* => (\S+)', output_of('ldd', module), re.MULTILINE))
    packages = {}
    for file in sorted(folder.glob('*.libs/*')):
        name = re.sub(r'^lib|-[0-9a-f]{8}\.so.*', '', file.name)
        if name not in BUNDLED:
            sys.exit(f'The wheel holds {file.name}, whose licence is not listed in {Path(__file__).name}.')
        packages[owner_of(Path(loaded[name]))] = BUNDLED[name]
    return packages


def copy_terms(package: Package, into: Path) -> None:
    terms = Path('/usr/share/doc', package.name, 'copyright').read_text('utf-8')
    (into / f'{package.name}.txt').write_text(terms, 'utf-8')
    # Debian's notices name the long licences, and keep their texts apart. LGPL 3 rests on the text of GPL 3.
    for name in {'GPL-3', 'LGPL-3', 'LGPL-2.1', *re.findall(r'common-licenses/([\w.-]*\w)', terms)}:
        if (COMMON_LICENCES / name).exists():
            shutil.copyfile(COMMON_LICENCES / name, into / f'{name}.txt')


def copy_nanobind_terms(into: Path) -> None:
    files = {file.name: file for file in importlib.metadata.files('nanobind') or ()}
    (into / 'nanobind.txt').write_text(files['LICENSE'].read_text('utf-8'), 'utf-8')
    opening_comment = files['robin_map.h'].read_text('utf-8').partition('*/')[0]
    (into / 'robin-map.txt').write_text(re.sub(r'(?m)^ ?/?\*+ ?', '', opening_comment), 'utf-8')


def main(module: str, folder: Path) -> None:
    packages = bundled_packages(module, folder) | {
        package_named(name): terms for name, terms in HEADERS.items()
    }
    licences = next(folder.glob('*.dist-info')) / 'licenses'
    third_party = licences / 'third-party'
    third_party.mkdir()
    for package in packages:
        copy_terms(package, third_party)
    copy_nanobind_terms(third_party)

    rows = [
        ('LIBRARY', 'SOURCE', 'LICENCE'),
        *((*package, terms) for package, terms in sorted(packages.items())),
        ('nanobind', '', 'BSD-3-Clause'),
        ('robin-map', '', 'MIT'),
    ]
    table = '\n'.join(f'  {name:24}{source:38}{terms}' for name, source, terms in rows)
    system = re.findall(r'PRETTY_NAME="(.*)"', Path('/etc/os-release').read_text('utf-8'))[0]
    (licences / 'NOTICE').write_text(NOTICE.format(table=table, system=system), 'utf-8')
    print(
        *sorted({package.source for package, terms in packages.items() if re.search('GPL|EPL', terms)}),
        sep='\n',
    )


if __name__ == '__main__':
    main(sys.argv[1], Path(sys.argv[2]))
