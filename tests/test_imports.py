import subprocess
import sys

import pytest

import spacy_coref_rank

CONLL = "#begin document (a)\nAnn\t(1)\nshe\t(1)\n#end document\n"


def run_command(*arguments):
    """The output of `coref-rank` in a fresh process, and the modules that it imported."""
    program = "from spacy_coref_rank.cli import app; app()"
    command = [sys.executable, "-X", "importtime", "-c", program, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    return result.stdout, {line.split("|")[-1].strip() for line in result.stderr.splitlines()}


def test_scoring_text_files_does_not_import_spacy(tmp_path):
    (tmp_path / "a.conll").write_text(CONLL)
    output, modules = run_command("score", tmp_path / "a.conll", tmp_path / "a.conll")
    assert "100.00" in output
    assert "typer" in modules
    assert not modules & {"spacy", "torch"}


def test_help_lists_commands_that_were_not_imported():
    output, _ = run_command("--help")
    assert {"convert", "evaluate", "resolve", "score"} <= set(output.split())


@pytest.mark.parametrize("name", spacy_coref_rank.__all__)
def test_every_public_name_is_there(name):
    assert getattr(spacy_coref_rank, name).__name__ == name
    assert name in dir(spacy_coref_rank)


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(spacy_coref_rank, "cluster")
