"""Saving and loading the pipe, and refusing weights that are not its own."""

import pickle
import shutil

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin

from spacy_coref_rank import CorefError, saving

KAYAK = "Mara bought a kayak. She loves it."


def links(doc):
    return [([span.text for span in each], each.confidences) for each in doc._.coref_clusters]


@pytest.fixture(scope="module")
def saved(shipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    shipped.to_disk(folder)
    return folder


def test_a_pipeline_survives_every_kind_of_saving(shipped, saved):
    from_bytes = spacy.blank("en")
    from_bytes.add_pipe("coref_ranker")
    from_bytes.from_bytes(shipped.to_bytes())
    sourced = spacy.blank("en")
    sourced.add_pipe("coref_ranker", source=spacy.load(saved))
    for nlp in (from_bytes, sourced, pickle.loads(pickle.dumps(shipped))):
        assert links(nlp(KAYAK)) == links(shipped(KAYAK)) != []


def test_a_doc_survives_every_kind_of_saving(shipped):
    doc = shipped(KAYAK)
    (binned,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.Vocab())
    for copy in (
        binned,
        Doc(doc.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
    ):
        assert links(copy) == links(doc)
    assert "Mara" in spacy.displacy.render(doc, "span", options={"spans_key": "coref_clusters_1"})


def test_options_can_be_overridden_on_loading(saved):
    nlp = spacy.load(saved, config={"components.coref_ranker.prefix": "x"})
    assert list(nlp(KAYAK).spans) == ["x_1", "x_2"]


def test_a_bare_initialize_keeps_the_shipped_weights(shipped):
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_ranker")
    nlp.initialize()
    assert links(nlp(KAYAK)) == links(shipped(KAYAK))


def newer(folder):
    srsly.write_json(folder / "cfg", srsly.read_json(folder / "cfg") | {"format_version": 99})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (newer, "format version 99"),
        (lambda folder: (folder / "cfg").write_text("{}"), "not a saved coref_ranker"),
        (lambda folder: (folder / "cfg").write_text("[1"), "not a saved coref_ranker"),
        (lambda folder: (folder / "model").unlink(), "incomplete"),
        (lambda folder: (folder / "model").write_bytes(b"\x85\xa5nodes"), "truncated"),
        (lambda folder: (folder / "model").write_bytes(pickle.dumps({})), "another model's"),
    ],
)
def test_damaged_weights_are_refused(saved, tmp_path, damage, message):
    shutil.copytree(saved, tmp_path, dirs_exist_ok=True)
    damage(tmp_path / "coref_ranker")
    with pytest.raises(CorefError, match=message):
        spacy.load(tmp_path)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ({"mention_encoder": {"width": 7}}, "do not fit"),
        ({"encoder": {"name": "FacebookAI/roberta-base"}}, "config's encoder is"),
    ],
)
def test_an_untrained_architecture_never_runs(model, message):
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_ranker", config={"model": model})
    for _ in range(2):
        with pytest.raises(CorefError, match=message):
            nlp(KAYAK)


def test_the_shipped_weights_are_small_and_name_no_paths():
    sizes = [file.stat().st_size for file in saving.SHIPPED.iterdir()]
    assert max(sizes) <= 50e6 and sum(sizes) <= 80e6
    assert b"site-packages" not in (saving.SHIPPED / "model").read_bytes()
