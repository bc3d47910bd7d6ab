"""The page of the manual, the docstrings and the notebook run as they are written."""

import doctest
import os
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

import whowins as ww

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def run_examples(name: str, text: str, names: dict[str, object]) -> int:
    examples = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert failed == 0
    return tried


def test_the_page() -> None:
    page = (ROOT / 'docs/python.md').read_text('utf-8')
    assert run_examples('python.md', re.sub(r'(?m)^```.*$', '', page), {}) > 20


def test_the_docstrings() -> None:
    modules = [ww, *(import_module(f'whowins.{found.name}') for found in pkgutil.iter_modules(ww.__path__))]
    documented = [*modules, *(getattr(ww, name) for name in ww.__all__ if name != 'Number')]
    assert all(each.__doc__ for each in documented if each.__name__ != 'whowins._core')
    assert (
        sum(run_examples(each.__name__, each.__doc__ or '', dict(vars(ww._values))) for each in documented)
        > 4
    )


def test_the_notebook(monkeypatch: pytest.MonkeyPatch) -> None:
    nbformat, nbclient = import_module('nbformat'), import_module('nbclient')
    monkeypatch.setenv('PATH', str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv('IPYTHONDIR', os.getcwd())
    notebook = nbformat.read(ROOT / 'bindings/python/tour.ipynb', as_version=4)
    notebook.cells.append(
        nbformat.v4.new_code_cell(
            'import time\n'
            'class Slow(Marbles):\n'
            '    def stuck(self, position):\n'
            '        time.sleep(0.6)\n'
            '        return super().stuck(position)\n'
            'ww.solve(Slow()).move'
        )
    )
    shown: list[Any] = []

    class Client(nbclient.NotebookClient):  # type: ignore[misc, name-defined]
        def process_message(self, message: Any, *rest: Any) -> Any:
            shown.append(message['content'].get('data', {}))
            return super().process_message(message, *rest)

    Client(notebook, timeout=120).execute()
    pages = [data.get('text/html', '') for data in shown]
    assert any('class="whowins"' in page and '<table' in page and '<svg' in page for page in pages)
    assert any('class="dataframe"' in page for page in pages)
    assert any('image/svg+xml' in data for data in shown)
    assert any(re.match(r'\w+: .* a second', data.get('text/plain', '')) for data in shown)
    assert not any(
        output.output_type == 'stream' and output.name == 'stderr'
        for cell in notebook.cells
        for output in cell.get('outputs', ())
    )
