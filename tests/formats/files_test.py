"""Workbooks, warnings and the flags that settle them, through the program. usage: files_test.py BINARY"""
import json
import os
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

BINARY = os.path.abspath(sys.argv[1])
STYLES = '''<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d-mmm"/>
<numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;"/></numFmts>
<cellXfs>
<xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>'''
PERCENT, DATE, DAYS = (f'<c r="@" s="{style}"><v>{{}}</v></c>' for style in (1, 2, 3))
MORRA = [[3, -1], [-2, 1]]
THIRDS = 'players A\nchance\n  0.3333333 a: 3\n  0.3333333 b: 6\n  0.3333333 c: 12\n'


class Files(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *arguments):
        return subprocess.run([BINARY, *arguments], capture_output=True, text=True, timeout=60,
                              cwd=self.folder)

    def write(self, name, text):
        (self.folder / name).write_text(text, 'utf-8')
        return name

    def answer(self, *arguments):
        done = self.run_program('solve', *arguments, '--json')
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def refusal(self, *arguments, status=2):
        done = self.run_program('solve', *arguments)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stderr

    def workbook(self, **sheets):
        """A cell is a number, text, None, or its own XML with @ for its place. '_' starts a hidden sheet."""
        strings = []

        def cell(place, value):
            if isinstance(value, str) and value.startswith('<c'):
                return value.replace('@', place)
            if isinstance(value, str):
                strings.append(f'<si><r><t>{value[:1]}</t></r><r><t>{value[1:]}</t></r></si>')
                return f'<c r="{place}" t="s"><v>{len(strings) - 1}</v></c>'
            return f'<c r="{place}" s="1"/>' if value is None else f'<c r="{place}"><v>{value}</v></c>'

        index = links = ''
        with zipfile.ZipFile(self.folder / 'book.xlsx', 'w', zipfile.ZIP_DEFLATED) as book:
            for number, (name, rows) in enumerate(sheets.items()):
                data = ''
                for row, values in enumerate(rows, 2):
                    cells = (cell(f'{column}{row}', value) for column, value in zip('BCDE', values))
                    data += f'<row r="{row}">{"".join(cells)}</row>'
                book.writestr(f'xl/worksheets/s{number}.xml',
                              f'<worksheet><sheetData>{data}</sheetData></worksheet>')
                state = 'hidden' if name[0] == '_' else 'visible'
                index += f'<sheet name="{name}" state="{state}" r:id="r{number}"/>'
                root = '/xl/' if number % 2 else ''
                links += f'<Relationship Id="r{number}" Target="{root}worksheets/s{number}.xml"/>'
            book.writestr('xl/workbook.xml', f'<workbook><sheets>{index}</sheets></workbook>')
            book.writestr('xl/_rels/workbook.xml.rels', f'<Relationships>{links}</Relationships>')
            book.writestr('xl/sharedStrings.xml', f'<sst>{"".join(strings)}</sst>')
            book.writestr('xl/styles.xml', STYLES)
        return 'book.xlsx'

    def test_a_sheet_is_read_by_its_stored_values(self):
        book = self.workbook(Kicks=[
            ['Penalties'], [], [None, 'L, "far"', '# R'],
            ['% up', PERCENT.format('0.57999999999999996'), '<c r="@"><f>1-0</f><v>1</v></c>'],
            ['<c r="@" t="inlineStr"><is><t>down</t></is></c>', DAYS.format('5E-1'), '2']])
        answer = self.answer(book)
        self.assertEqual(answer['value'][0], '29/50')
        self.assertEqual(answer['labels'], [['% up', 'down'], ['L, "far"', '# R']])
        self.assertNotIn('warnings', answer)
        self.assertIn('Penalties (sheet Kicks): a 2 × 2', self.run_program('solve', book).stdout)

    def test_the_first_sheet_with_anything_is_read_unless_another_is_named(self):
        book = self.workbook(Empty=[[None]], _Hidden=[[9]], First=MORRA, Second=[[5]])
        self.assertEqual(self.answer(book)['value'][0], '1/7')
        self.assertEqual(self.answer(book, '--sheet', 'second')['value'][0], '5')
        self.assertIn('First and Second', self.refusal(book, '--sheet', 'Third'))
        self.assertIn('is empty', self.refusal(book, '--sheet', 'Empty'))
        self.assertIn('--sheet does not apply', self.refusal('two-by-four', '--sheet', 'First'))

    def test_a_cell_that_is_no_payoff_is_refused_in_its_row(self):
        for cell, words in [(DATE.format(45293), "'2024-01-02' is not a number"), (None, 'empty'),
                            ('<c r="@" t="e"><v>#DIV/0!</v></c>', "spreadsheet's error"),
                            ('<c r="@" t="b"><v>1</v></c>', "'TRUE' is not a number")]:
            message = self.refusal(self.workbook(One=[[3, -1], [-2, cell]]))
            self.assertIn('book.xlsx:3:', message)
            self.assertIn(words, message)
            self.assertIn("sheet 'One'", message)
        book = self.workbook(One=[[3, -1], [-2, '<c r="@"><f>1</f></c>']])
        self.assertIn('C3 has no stored value', self.refusal(book))

    def test_other_and_broken_workbooks_are_refused(self):
        whole = (self.folder / self.workbook(One=MORRA)).read_bytes()
        (self.folder / 'cut.xlsx').write_bytes(whole[:len(whole) // 2])
        (self.folder / 'old.xls').write_bytes(bytes.fromhex('D0CF11E0A1B11AE1') + bytes(500))
        with zipfile.ZipFile(self.folder / 'open.ods', 'w') as book:
            book.writestr('content.xml', '<a/>')
        for name, words in [('cut.xlsx', 'damaged'), ('old.xls', '.xls'), ('open.ods', '.ods')]:
            self.assertRegex(self.refusal(name), f'(?s)error: .*{words}.*save it as .xlsx or .csv')

    def test_a_workbook_that_unpacks_to_too_much_is_refused(self):
        far = [[f'<c r="XFD{row}"><v>1</v></c>'] for row in range(2, 17_000)]
        self.assertIn('256 MiB', self.refusal(self.workbook(One=far), status=3))

    def test_a_warning_is_on_standard_error_in_json_and_in_reports(self):
        years = self.write('years.csv', 'Plan,2024,2025\nUp,3,-1\nDown,-2,1\n')
        done = self.run_program('solve', years, '--json', '--report', 'years.md')
        warnings = json.loads(done.stdout)['warnings']
        self.assertRegex(warnings[0], '^years.csv:1:1: .*--names both.*--names rows')
        self.assertIn(f'warning: {warnings[0]}', done.stderr)
        self.assertIn('--names rows', (self.folder / 'years.md').read_text('utf-8'))
        for command in [('convert', years, 'out.nfg'), ('check', years, '--strategy', 'Up')]:
            self.assertIn('warning:', self.run_program(*command).stderr)
        for names, size in [('both', [2, 2]), ('rows', [3, 2])]:
            answer = self.answer(years, '--names', names)
            self.assertEqual((answer['size'], answer.get('warnings')), (size, None))

    def test_the_table_is_shown_as_it_was_read(self):
        shown = self.run_program('solve', self.write('a.csv', ',L,R\nUp,58%,-1\nDown,-2.5,1\n')).stdout
        self.assertIn('           L   R\n  Up    0.58  -1\n  Down  -2.5   1\n', shown)
        rows = (','.join(str(100 * row + column) for column in range(1, 10)) for row in range(1, 14))
        shown = self.run_program('solve', self.write('b.csv', '\n'.join(rows))).stdout
        self.assertRegex(shown, r'row 13 +1301 +1302 +1303 +\.\.\. +1307 +1308 +1309')
        self.assertNotIn('401', shown)

    def test_rescale_divides_chances_that_add_to_nearly_one(self):
        listed = ('EFG 2 R "" { "A" }\nc "" 1 "" { "a" 0.4999999 "b" 0.4999999 } 0\n'
                  't "" 1 "" { 2 }\nt "" 2 "" { 12 }\n')
        for name in [self.write('a.tree', THIRDS), self.write('a.efg', listed)]:
            self.assertIn('--rescale', self.refusal(name))
            answer = self.answer(name, '--rescale')
            self.assertEqual(answer['value'], ['7'])
            self.assertIn('divided by their sum', answer['warnings'][0])
        far = self.write('b.tree', THIRDS.replace('3333333', '33333'))
        self.assertIn('add to 99999/100000', self.refusal(far, '--rescale'))

    def test_single_payoffs_to_min_get_a_warning(self):
        tree = 'players {}\nMin\n  a: {}\n  b: {}\n'
        answer = self.answer(self.write('a.tree', tree.format('Min, Max', 1, 2)))
        self.assertIn('players Max, Min', answer['warnings'][0])
        for text in [tree.format('Max, Min', 1, 2), tree.format('Min, Max', '1, -1', '2, -2')]:
            self.assertNotIn('warnings', self.answer(self.write('a.tree', text)))

    def test_labels_are_written_as_gambit_takes_them(self):
        tree = 'title Thé\nplayers " A "\n" A " @"s  t"\n  "a  b": 1\n  "a b ": 2\n'
        done = self.run_program('convert', self.write('a.tree', tree), 'a.efg')
        self.assertNotIn('warning', done.stderr)
        self.assertIn('"s t" { "a b" "a b (2)" }', (self.folder / 'a.efg').read_text('utf-8'))
        done = self.run_program('convert', self.write('a.csv', ',x  y,thé\nu,1,2\nu,3,4\n'), 'a.nfg')
        self.assertRegex(done.stderr, "warning: .*'thé'.*ASCII")
        self.assertIn('{ { "u" "u (2)" } { "x y" "thé" } }', (self.folder / 'a.nfg').read_text('utf-8'))

    def test_repeated_names_in_a_strategic_form_are_told_apart(self):
        text = 'NFG 1 R "" { "a" "a" } { { "x" "x" } { "" "" } } 4 2 1 1 0 0 3 5'
        answer = self.answer(self.write('a.nfg', text))
        self.assertEqual((answer['players'], answer['labels']), (['a', 'a (2)'], [['x', 'x (2)'], ['', '']]))

    def test_an_explanation_gives_each_letter_one_value(self):
        words = ' '.join(self.run_program('solve', 'two-by-four', '--explain').stdout.split())
        self.assertEqual((words.count('and v = 17/7'), words.count('-17/7')), (2, 0))
        self.assertIn('column 2: 3 p1 + p2 = v', words)
        general = self.write('a.txt', '3,1 0,0\n0,0 1,2')
        words = ' '.join(self.run_program('solve', general, '--explain').stdout.split())
        self.assertIn('and v = 3/4', words)
        self.assertIn('and w = 2/3', words)


if __name__ == '__main__':
    unittest.main(argv=['files_test'])
