"""Each folder of src/ includes only itself and the layers below it."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = [
    'base numbers',
    'model document',
    'engine lp rules formats check',
    'turns heaps matrix tree casino combinatorial coalitions',
    'secrets together lookahead',
    'play grade',
    'api',
    'commands',
    'cli',
]
LAYER_OF = {folder: layer for layer, folders in enumerate(LAYERS) for folder in folders.split()}
# The folder that each public header speaks for. One named after a folder speaks for that folder.
HOME_OF = {'error': 'base', 'options': 'base', 'rational': 'numbers', 'number': 'numbers', 'game': 'model',
           'answer': 'document', 'solve': 'api', 'heaps': 'api', 'casino': 'api',
           'session': 'api', 'casino_games': 'model'}
LIBRARIES = {'hwy': 'rules engine heaps lp casino secrets', 'tbb': 'base', 'oneapi': 'base',
             'nlohmann': 'document', 'CLI': 'cli'}


def folder_of(path):
    first, _, rest = path.removeprefix('families/').partition('/')
    return HOME_OF.get(Path(rest).stem, Path(rest).stem) if first == 'whowins' else first


def may_include(folder, other):
    # Numbers report errors; nothing else reaches sideways.
    return folder == other or LAYER_OF[other] < LAYER_OF[folder] or (folder, other) == ('numbers', 'base')


def includes(top):
    """(file, included path) for each #include that names a folder."""
    for file in sorted((ROOT / top).rglob('*.[ch]pp')):
        for path in re.findall(r'^\s*#\s*include ["<](.*/.*)[">]', file.read_text('utf-8'), re.MULTILINE):
            yield file.relative_to(ROOT / top).as_posix(), path


class Architecture(unittest.TestCase):
    def test_every_folder_and_public_header_has_a_layer(self):
        folders = {folder_of(path.relative_to(ROOT / 'src').as_posix()) for path in ROOT.glob('src/**/*.?pp')}
        folders |= {folder_of(f'whowins/{path.name}') for path in (ROOT / 'include/whowins').iterdir()}
        self.assertEqual(folders - LAYER_OF.keys(), set())

    def test_includes_point_down(self):
        found = [(file, path) for top in ('src', 'include') for file, path in includes(top)
                 if folder_of(path) in LAYER_OF]
        self.assertTrue(found)
        self.assertEqual([pair for pair in found if not may_include(*map(folder_of, pair))], [])

    def test_a_front_end_includes_only_the_commands_and_public_headers(self):
        for file, path in includes('src'):
            if LAYER_OF[folder_of(file)] == len(LAYERS) - 1 and folder_of(path) in LAYER_OF:
                self.assertIn(path.partition('/')[0], (folder_of(file), 'commands', 'whowins'), file)

    def test_no_include_is_relative(self):
        self.assertEqual([pair for pair in includes('src') if '..' in pair[1]], [])

    def test_libraries_stay_in_their_folders(self):
        for file, path in includes('src'):
            homes = LIBRARIES.get(folder_of(path), folder_of(file)).split()
            self.assertIn(folder_of(file), homes, f'{file} includes {path}')

    def test_public_headers_and_examples_need_only_public_headers(self):
        for file, path in [*includes('include'), *includes('examples')]:
            self.assertTrue(path.startswith('whowins/'), f'{file} includes {path}')


if __name__ == '__main__':
    unittest.main(argv=['architecture_test'])
