"""Outputs that are not plain files."""

import os

import pytest
from typer.testing import CliRunner

from spacy_coref_rank.cli import app

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


def convert(corpus, output):
    return CliRunner().invoke(app, ["convert", str(corpus / "dev.spacy"), str(output)])


def test_output_goes_through_a_link(smoke_corpus, tmp_path):
    link, target = tmp_path / "link.jsonl", tmp_path / "target"
    link.symlink_to(target)
    assert convert(smoke_corpus, link).exit_code == 0
    assert link.is_symlink() and '"clusters"' in target.read_text(encoding="utf-8")


def test_a_special_file_is_not_replaced(smoke_corpus, tmp_path):
    pipe = tmp_path / "pipe.jsonl"
    os.mkfifo(pipe)
    assert "not a regular file" in convert(smoke_corpus, pipe).output
    assert pipe.is_fifo()
