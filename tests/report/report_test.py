"""--report in each format, as Chromium and pdflatex read it. usage: report_test.py BINARY"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

BINARY = os.path.abspath(sys.argv[1])
NAMES = ['<b>', 'a_b%', '=1+1', '<img src=x>', '</pre><script>x</script>', r'\input{x}$#&^~', '[a](b)*c*|`d`']
FOREIGN = '≈×é Ω 中 🎲'
ACCENTED = ''.join(map(chr, [*range(0xa1, 0x180), *range(0x391, 0x3cf)]))
FILES = {
    'names.efg': 'EFG 2 R "" { "<i>" "B" }\np "" 1 1 "" { '
    + ' '.join('"' + name.replace('\\', '\\\\') + '"' for name in [*NAMES, FOREIGN]) + ' } 0\n'
    + ''.join(f't "" {n} "" {{ {n}, 0 }}\n' for n in range(1, len(NAMES) + 2)),
    '<u>_&.csv': f'# {ACCENTED} ```\n,<b>,a_b%\n=1+1,3,-1\n{FOREIGN},-2,1\n',
    'wide.csv': ',' + ','.join(f'{"W" * 30}{n}' for n in range(10)) + '\n'
    + ''.join(f'r{row},' + ','.join(str(row * 10 + n) for n in range(10)) + '\n' for row in range(10)),
}
# Each question, with words that its report must have. The founding problems' values are worked by hand.
QUESTIONS = {
    'marble': ('solve last-marble',
               ['whoever takes the last red one loses', '1/6 × 0 + 2/3 × 1/2 + 1/6 × 1']),
    'heap': ('nim 1000 --take 1,5,8 --misere --verify',
             ['take 5, leaving 995', 'Why it repeats', 'Verification']),
    'pim': ('solve pim', ['to fit the page', 'param n = 12', 'Min wins', 'marbles = 4; Max to move']),
    'colours': ('solve pim-colours', ['Min wins', 'take(0, 2) takes two']),
    'stats': ('stats pim-colours',
              ['The largest is 9', 'The shortest game has 12 moves, and the longest 36']),
    'hand': ('blackjack --hand 10,7 --dealer 10 --shoe 6,6,6,8,8 --stake 10 --others-draw 1',
             ['The stake is $10', 'stand, worth $2']),
    'insurance': ('blackjack --insurance --decks infinite --stake x', ['worth -x/13']),
    'coupon': ('roulette black --stake x --bonus y', ['(9y - x)/19']),
    'saddles': ('solve two-saddles', ['(row 2, column 2) and (row 2, column 3)']),
    'tree': ('solve three-players', ['(1/10, 11/10, 3/10)']),
    'names': ('solve names.efg', [*NAMES, FOREIGN, '<i>']),
    'matrix': ('solve <u>_&.csv', [*NAMES[:3], FOREIGN, '<u>_&']),
    'wide': ('solve wide.csv', ['W' * 30 + '9']),
    'long': ('nim --rule kayles --up-to 300', ['period 12']),
}
TAGS = set('html head meta title style body section h1 h2 h3 p pre div table thead tbody tr th td figure '
           'figcaption svg rect polyline text span var sub sup'.split())


def needs(*tools):
    if os.environ.get('WHOWINS_SANITIZED'):
        return unittest.skip('the plain build checks the same files')
    missing = [tool for tool in tools if not shutil.which(tool)]
    return unittest.skipIf(missing, f'{" and ".join(missing)} not installed; .ci/run installs them')


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ''
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


class Reports(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (cls.folder / name).write_text(text, 'utf-8')
        for name, (question, _) in QUESTIONS.items():
            for extension in ('html', 'md', 'tex'):
                done = cls.call(BINARY, *question.split(), '--report', f'{name}.{extension}')
                assert done.returncode == 0, done.stderr

    @classmethod
    def call(cls, *command):
        return subprocess.run(command, cwd=cls.folder, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding='utf-8', errors='replace', timeout=200)

    def read(self, name):
        return (self.folder / name).read_text('utf-8')

    def check_page(self, name, html):
        page = Page(html)
        self.assertEqual(page.tags - TAGS, set(), name)
        self.assertEqual({each for each in page.attributes if re.match('on|.*href|src', each)}, set(), name)
        self.assertNotRegex(page.text, r'url\(|@import')
        for words in QUESTIONS[name][1]:
            self.assertIn(words.replace('(9y - x)', '9y - x'), page.text.replace('−', '-'), name)
        self.assertEqual('svg' in page.tags, name not in ('stats', 'saddles', 'wide'), name)

    def test_html_has_the_words_as_text(self):
        for name in QUESTIONS:
            self.check_page(name, self.read(f'{name}.html'))

    def test_a_handout_names_no_flag(self):
        examples = json.loads(self.call(BINARY, 'examples', '--json').stdout)['examples']
        questions = [f'solve {example["name"]}' for example in examples]
        questions += ['blackjack', 'blackjack --hand 10,6 --dealer 10', 'solve pig goal=5..6 --approx',
                      'solve rock-paper-scissors --pure --verify', 'solve ultimatum --all']
        for question in questions:
            done = self.call(BINARY, *question.split(), '--report', 'any.md')
            self.assertEqual(done.returncode, 0, question)
            # A game's own text is quoted as it stands.
            _, answer = self.read('any.md').split('## Answer')
            self.assertNotRegex(answer, '--[a-z]', question)
        for name in QUESTIONS:
            self.assertNotRegex(self.read(f'{name}.md'), '--[a-z]', name)

    def test_markdown_has_the_words_and_no_live_markup(self):
        for name, (_, expected) in QUESTIONS.items():
            text = self.read(f'{name}.md')
            for words in expected:
                self.assertIn(words, text + re.sub(r'\\(.)', r'\1', text), name)
            prose = re.sub(r'^(`{3,})text\n.*?^\1$', '', text, flags=re.MULTILINE | re.DOTALL)
            prose = re.sub(r'\\.|\*\*|&nbsp;', '', prose)
            self.assertNotRegex(prose, r'[<>\[\]_*`$&~]', name)
            for table in re.findall(r'(?:^\|.*\n)+', prose, re.MULTILINE):
                bars = {row.count('|') for row in table.splitlines() if row != '| |'}
                self.assertEqual(len(bars), 1, table)

    def test_a_bad_path_is_refused_before_the_game_is_read(self):
        for path, words in (('report.pdf', '.html, .md or .tex'), ('absent/report.md', 'cannot write')):
            done = self.call(BINARY, 'solve', 'no-such-game', '--report', path)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)

    def test_a_failed_run_keeps_the_old_report(self):
        (self.folder / 'old.md').write_text('old')
        self.assertEqual(self.call(BINARY, 'solve', 'pim', 'm=1', '--report', 'old.md').returncode, 2)
        self.assertEqual((self.read('old.md'), list(self.folder.glob('.*'))), ('old', []))

    def test_long_rules_are_abridged(self):
        (self.folder / 'many.game').write_text('state n: 0..1 = 0\nmove go: win\n' + '# more\n' * 98)
        self.call(BINARY, 'solve', 'many.game', '--report', 'many.md')
        self.assertIn('... and 40 more lines', self.read('many.md'))

    @needs('chromium')
    def test_chromium_finds_only_text_in_hostile_names(self):
        for name in ('names', 'matrix'):
            # Chromium's sandbox cannot start as root, as in a container.
            done = self.call('chromium', '--headless', *(['--no-sandbox'] if os.geteuid() == 0 else []),
                             '--disable-gpu', '--disable-background-networking', '--disable-component-update',
                             f'--user-data-dir={self.folder / "profile"}', '--dump-dom',
                             (self.folder / f'{name}.html').as_uri())
            self.assertEqual(done.returncode, 0, done.stderr)
            self.check_page(name, done.stdout)

    @needs('pdflatex', 'pdftotext')
    def test_latex_compiles_and_stays_on_the_page(self):
        def compile_report(name):
            return self.call('pdflatex', '-halt-on-error', '-no-shell-escape', f'{name}.tex')

        with ThreadPoolExecutor(2) as pool:
            for name, done in zip(QUESTIONS, pool.map(compile_report, QUESTIONS)):
                self.assertEqual(done.returncode, 0, done.stdout[-1500:])
                self.assertEqual(re.findall('Overfull.*|Missing char.*', self.read(f'{name}.log')), [], name)
        text = re.sub(r'\s', '', self.call('pdftotext', 'names.pdf', '-').stdout)
        for words in [*NAMES[:-1], '[a](b)*c*|', '[U+4E2D][U+1F3B2]']:
            self.assertIn(words.replace(' ', ''), text)


if __name__ == '__main__':
    unittest.main(argv=['report_test', '-v'])
