"""`coref-rank distill` and `coref-rank calibrate`."""

import gzip
import json

import pytest
import spacy
from typer.testing import CliRunner

from spacy_coref_rank.cli import app, distill
from spacy_coref_rank.training.corpus import Corpus
from spacy_coref_rank.training.labels import Labels


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_teacher_labels_text_resumably(tmp_path, monkeypatch, texts_of):
    monkeypatch.setattr(distill, "_WORDS_A_SHARD", 5)
    texts, output = tmp_path / "texts", tmp_path / "labelled"
    texts.mkdir()
    (texts / "a.TXT").write_text("\ufeffMara bought {noise}a kayak. She loves it.\r\n")
    record = json.dumps({"text": "Omar said that he was tired."})
    (texts / "b.jsonl.gz").write_bytes(gzip.compress(record.encode()))
    command = ["distill", "blank:en", texts, "-o", output, "--strip", r"\{\w+\}"]
    assert "labelled 1 shards; 0 were done" in run(*command, "--words", 3).output
    assert "labelled 1 shards; 1 were done" in run(*command).output

    by_text = {
        " ".join(each.text.split()): each.reference for each in Corpus(output)(spacy.blank("en"))
    }
    kayak = by_text["Mara bought a kayak. She loves it."]
    assert texts_of(kayak) == [["Mara", "She"], ["a kayak", "it"]]
    labels = Labels.read(kayak).mentions
    entity, probability = labels[5, 6].beliefs[0]
    assert entity == labels[0, 1].entity and 0.5 < probability <= 1
    assert labels[0, 1].entity_type == "person"

    (texts / "c.txt").write_text("More text.")
    result = run(*command)
    assert result.exit_code == 1 and "other text" in result.output


def test_calibration_is_saved_with_the_pipeline(smoke_corpus, shipped, tmp_path):
    result = run("calibrate", "blank:en", smoke_corpus / "train.spacy", tmp_path / "out", "--half")
    assert result.exit_code == 0, result.output
    assert float(result.output.split()[-1]) < 0.1
    fitted = spacy.load(tmp_path / "out").get_pipe("coref_ranker").calibration
    assert fitted.slope > 0 and fitted != shipped.get_pipe("coref_ranker").calibration


@pytest.mark.parametrize("command", ["calibrate", "average"])
@pytest.mark.parametrize("others", [[], ["config.cfg"], ["config.cfg", "meta.json"]])
def test_a_pipeline_never_replaces_other_files(smoke_corpus, tmp_path, command, others):
    (tmp_path / "vocab").mkdir()
    for name in ["vocab/notes.txt", *others]:
        (tmp_path / name).write_text("mine")
    between = [smoke_corpus / "dev.spacy"] if command == "calibrate" else ["blank:en", "-o"]
    result = run(command, "blank:en", *between, tmp_path)
    assert result.exit_code == 1 and "other files" in result.output
    assert {(tmp_path / name).read_text() for name in ["vocab/notes.txt", *others]} == {"mine"}


def test_a_pipeline_can_be_calibrated_in_place(smoke_corpus, shipped, tmp_path):
    shipped.to_disk(tmp_path / "mine")
    before = (tmp_path / "mine/coref_ranker/cfg").read_text()
    result = run("calibrate", tmp_path / "mine", smoke_corpus / "dev.spacy", tmp_path / "mine")
    assert result.exit_code == 0, result.output
    assert (tmp_path / "mine/coref_ranker/cfg").read_text() != before
