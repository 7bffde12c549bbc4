"""Runs the `python` and `bash` blocks of each page, in order, in a folder of the page's own.

Blocks that need the network or long training are marked `sh`, and are not run.
"""

import os
import re
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Not all of assets/, where `spacy project assets` puts whole corpora.
COPIED = ("assets/smoke", "assets/everyday", "configs")
FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def examples(page):
    """Each block's language and code, after blank lines that make errors give the page's line."""
    text = page.read_text(encoding="utf-8")
    return [
        (block[2], "\n" * text.count("\n", 0, block.start(3)) + textwrap.dedent(block[3]))
        for block in FENCE.finditer(text)
        if block[2] in ("python", "bash")
    ]


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if examples(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    for folder in COPIED:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    # Python blocks run in this process, which saves importing spaCy for each page.
    namespace = {"__name__": "__main__"}
    for language, code in examples(page):
        if language == "python":
            exec(compile(code, page, "exec"), namespace)
        else:
            command = ["bash", "-euo", "pipefail", "-c", code, page.name]
            assert subprocess.run(command, stdin=subprocess.DEVNULL).returncode == 0, code.strip()
