"""Every config in configs/systems learns, and comes back from disk the same."""

import pickle
import subprocess
import sys

import pytest
import spacy
import torch
from spacy.util import registry

from spacy_coref_rank import CorefError, clusters

TEXT = "Mei Tan bought a kayak. She loves it, and the boat is her joy."
PAIR_MODELS = ["logistic", "pair_mlp", "twin_towers", "ensemble_sum", "ensemble_gated"]
WHOLE_DOCUMENTS = {
    ".model.pruner": {"@misc": "spacy_coref_rank.NearestPruner.v1"},
    ".objective.negatives": 1.0,
    ".objective.positive_weight": 4.0,
}


def conll_f(nlp):
    return nlp.meta["performance"]["coref_conll_f"]


def scores(nlp, doc):
    return nlp.get_pipe("coref_ranker").rank([doc])[0][0].scores


def assert_reloads(nlp, parse):
    expected = scores(nlp, parse(TEXT))
    loaded = spacy.util.load_model_from_config(nlp.config)
    loaded.get_pipe("coref_ranker").from_bytes(nlp.get_pipe("coref_ranker").to_bytes())
    assert torch.equal(scores(loaded, parse(TEXT)), expected)
    model = pickle.loads(pickle.dumps(nlp.get_pipe("coref_ranker").model))
    loaded.get_pipe("coref_ranker").model = model
    assert torch.equal(scores(loaded, parse(TEXT)), expected)
    for text in ("", " ", "Go!", "Rain", "It\n\n"):
        assert clusters(loaded(parse(text))) == []


def test_a_saved_pipeline_resolves_raw_text(pretrained):
    nlp = spacy.load(pretrained)
    assert nlp.pipe_names[-3:] == ["attribute_ruler", "ner", "coref_ranker"]
    assert conll_f(nlp) > 0.4
    found = clusters(nlp("Mei Tan was a chemist. She taught, and she wrote."))
    assert {"She", "she"} <= {mention.text for mention in found[0].mentions}


@pytest.mark.parametrize("name", ["top_pairs", "heuristic", "reinforce", "reward_rescaling"])
def test_an_objective_improves_on_pre_training(name, fit, pretrained):
    nlp = fit(name, steps=32, rate=0.001, **{"paths.init_from": str(pretrained)})
    start = spacy.util.load_meta(pretrained / "meta.json")["performance"]["coref_conll_f"]
    assert conll_f(nlp) > start


@pytest.mark.parametrize("name", ["cluster_ranker", "entity_rnn"])
def test_an_entity_model_learns_from_a_mention_ranker(name, fit, pretrained, parse):
    nlp = fit(name, steps=24, **{"paths.ranker": str(pretrained)})
    start = spacy.util.load_meta(pretrained / "meta.json")["performance"]["coref_conll_f"]
    assert conll_f(nlp) > start
    assert_reloads(nlp, parse)


@pytest.mark.parametrize("name", PAIR_MODELS)
def test_a_pair_model_learns_to_resolve_documents(name, fit, parse):
    switches = {".model.similarity": name != "pair_mlp", ".model.hobbs": name == "pair_mlp"}
    nlp = fit(name, steps=40, rate=0.01, **WHOLE_DOCUMENTS, **switches)
    assert conll_f(nlp) > 0.5
    assert_reloads(nlp, parse)


@pytest.mark.parametrize("name", ["AllPairs", "TopPairs", "Heuristic", "Reinforce", "Downsampled"])
def test_an_objective_trains_the_default_ranker_with_no_parse(name, corpus):
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    encoder = {"@architectures": "spacy.HashEmbedCNN.v2", "pretrained_vectors": None, "width": 32}
    encoder |= {"depth": 1, "embed_size": 200, "window_size": 1, "maxout_pieces": 2}
    config = {
        "model": {"encoder": encoder | {"subword_features": False}},
        "objective": {"@losses": f"spacy_coref_rank.{name}.v1"},
    }
    model = nlp.add_pipe("coref_ranker", config=config).model
    examples = list(registry.readers.get("spacy_coref_rank.Corpus.v1")(corpus)(nlp))[:1]
    optimizer = nlp.initialize(lambda: examples)
    output = model.shims[0].module.pair_scorer.rest[-1].weight
    before = output.clone()
    for _ in range(3):
        nlp.update(examples, sgd=optimizer)
    assert output.isfinite().all() and (output - before).abs().max() > 1e-4


def test_a_doc_with_no_parse_is_refused(pretrained):
    nlp = spacy.load(pretrained, exclude=["parser"])
    with pytest.raises(CorefError, match="tagged and parsed"):
        nlp(TEXT)


def test_a_pipeline_with_no_vectors_is_refused(fit):
    with pytest.raises(CorefError, match="word vectors"):
        fit("all_pairs", **{"initialize.vectors": None})


def test_the_default_pipe_and_the_command_line_do_not_import_the_systems():
    program = (
        "import sys, spacy, spacy_coref_rank.cli; spacy.blank('en').add_pipe('coref_ranker');"
        " sys.exit('spacy_coref_rank.systems' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
