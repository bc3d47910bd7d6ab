#!/usr/bin/env python3
"""Runs the commands that the manual shows, and compares what they print.

Each page runs from top to bottom in an empty folder, where `whowins` and `scripts/run` are BINARY.

- A fenced block whose first line ends in `file=NAME` is saved under that name.
- One whose first line ends in `source=PATH` must equal that file of the repository.
- In a `console` block, a line that starts with `$ ` is a command, and the lines below it are its standard
  output and error. A line `...` stands for any number of lines.
- The lines between `<!-- output of: COMMAND -->` and `<!-- end -->` are what that command prints.
- A command that fails must be followed by `$ echo $?`.
- A picture that a page both draws and shows from docs/images/ must be the same in both places.
- A link to a file of the repository, or to a heading in one, must lead somewhere.
"""
import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r'^```(?P<info>[^\n]*)\n(?P<body>.*?)^```$', re.MULTILINE | re.DOTALL)
GENERATED = re.compile(r'^(<!-- output of: (?P<command>[^\n]*) -->\n).*?^(<!-- end -->)$',
                       re.MULTILINE | re.DOTALL)
GAP = '...'
SHOW_STATUS = 'echo $?'


def matches(shown: list[str], printed: list[str]) -> bool:
    pattern = ''.join(r'(?:.*\n)*' if line == GAP else re.escape(line) + r'\n' for line in shown)
    return re.fullmatch(pattern, ''.join(line + '\n' for line in printed)) is not None


def refreshed(shown: list[str], printed: list[str]) -> list[str]:
    """What was printed, with a gap wherever the page has one."""
    if matches(shown, printed):
        return shown
    lines: list[str] = []
    for _, start, end, first, last in difflib.SequenceMatcher(None, shown, printed, False).get_opcodes():
        old, new = shown[start:end], printed[first:last]
        if GAP in old:
            before, after = old.index(GAP), old[::-1].index(GAP)
            new = new[:before] + [GAP] + new[max(before, len(new) - after):]
        lines += new
    return lines


def anchors(path: Path) -> set[str]:
    """The names that GitHub gives a page's headings."""
    headings = re.findall(r'^#+ (.*)', FENCE.sub('', path.read_text(encoding='utf-8')), re.MULTILINE)
    return {re.sub(r'[^\w -]', '', heading.lower()).replace(' ', '-') for heading in headings}


def broken_links(path: Path, text: str) -> list[str]:
    prose = re.sub(r'`[^`\n]*`', '', FENCE.sub('', text))
    broken = []
    for link in re.findall(r'\]\((?!https?:)([^)]+)\)', prose):
        name, _, anchor = link.partition('#')
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f'the link to {link} leads nowhere')
    return broken


class Page:
    """One run of a page's blocks."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.folder = folder
        self.commands = 0
        self.problems: list[str] = []
        (folder / 'scripts').mkdir()
        for name in ('run', 'whowins'):
            (folder / 'scripts' / name).symlink_to(binary)

    def block(self, fence: re.Match[str]) -> str:
        """The block as it should read."""
        info, body = fence['info'], fence['body']
        if name := re.search(r'\bfile=(\S+)$', info):
            (self.folder / name[1]).write_text(body, encoding='utf-8')
        elif source := re.search(r'\bsource=(\S+)$', info):
            body = (ROOT / source[1]).read_text(encoding='utf-8')
        elif info == 'console':
            body = self.session(body)
        return f'```{info}\n{body}```'

    def generated(self, part: re.Match[str]) -> str:
        return part[1] + ''.join(line + '\n' for line in self.run(part['command'])[1]) + part[3]

    def session(self, body: str) -> str:
        preface, *parts = re.split(r'^\$ ', body, flags=re.MULTILINE)
        steps = [part.splitlines() for part in parts]
        lines = preface.splitlines()
        status = 0
        for index, (command, *shown) in enumerate(steps):
            status, printed = (0, [str(status)]) if command == SHOW_STATUS else self.run(command)
            if status != 0 and [step[0] for step in steps[index + 1:index + 2]] != [SHOW_STATUS]:
                self.problems.append(f"'{command}' ended with status {status}")
            lines += [f'$ {command}', *refreshed(shown, printed)]
        return ''.join(line + '\n' for line in lines)

    def run(self, command: str) -> tuple[int, list[str]]:
        self.commands += 1
        path = f'{self.folder / "scripts"}{os.pathsep}{os.environ["PATH"]}'
        result = subprocess.run(command, shell=True, cwd=self.folder, env={**os.environ, 'PATH': path},
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                encoding='utf-8', timeout=300)
        return result.returncode, [line.rstrip() for line in result.stdout.splitlines()]

    def check_pictures(self, text: str, update: bool) -> None:
        for name in re.findall(r'\]\((?:docs/)?images/([^)]+)\)', text):
            drawn, kept = self.folder / name, ROOT / 'docs/images' / name
            if not drawn.exists() or (kept.exists() and kept.read_bytes() == drawn.read_bytes()):
                continue
            if update:
                shutil.copyfile(drawn, kept)
            else:
                self.problems.append(f'docs/images/{name} is not what the program draws')


def check(path: Path, binary: Path, update: bool) -> bool:
    text = path.read_text(encoding='utf-8')
    with tempfile.TemporaryDirectory() as folder:
        page = Page(binary, Path(folder))
        fresh = GENERATED.sub(page.generated, FENCE.sub(page.block, text))
        page.check_pictures(text, update)
    page.problems += broken_links(path, text)
    if fresh != text and update:
        path.write_text(fresh, encoding='utf-8')
    elif fresh != text:
        changes = difflib.unified_diff(text.splitlines(), fresh.splitlines(), 'shown', 'printed', lineterm='')
        page.problems.append('an output or a listing differs; --update rewrites it\n' + '\n'.join(changes))
    for message in page.problems or [f'{page.commands} commands ok']:
        print(f'{path.relative_to(ROOT)}: {message}')
    return not page.problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument('binary', metavar='BINARY', type=Path, help='the whowins program')
    parser.add_argument('--update', action='store_true', help='rewrite the outputs, listings and pictures')
    arguments = parser.parse_args()
    if not arguments.binary.is_file():
        parser.error(f'there is no program at {arguments.binary}')
    pages = [*sorted(ROOT.glob('*.md')), *sorted(ROOT.glob('docs/*.md'))]
    results = [check(page, arguments.binary.resolve(), arguments.update) for page in pages]
    return 0 if all(results) else 1


if __name__ == '__main__':
    sys.exit(main())
