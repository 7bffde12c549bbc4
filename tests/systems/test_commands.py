import json
import shlex
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_coref_rank.corpora import read_corpus

SYSTEMS = Path(__file__).parents[2] / "configs/systems"


def test_split_keeps_the_order_and_needs_a_training_document(run, corpus, tmp_path):
    run("split", corpus, tmp_path, "--dev", 1, "--test", 1)
    vocab = spacy.vocab.Vocab()
    parts = [read_corpus(tmp_path / f"{name}.spacy", vocab) for name in ("train", "dev", "test")]
    texts = [[doc.text for doc in part] for part in parts]
    assert list(map(len, texts)) == [2, 1, 1]
    assert sum(texts, []) == [doc.text for doc in read_corpus(corpus, vocab)]
    assert "none to train on" in run("split", corpus, tmp_path, "--dev", 4, fails=True)


def test_split_spares_its_input_and_leaves_no_stale_test_set(run, corpus, tmp_path):
    run("split", corpus, tmp_path, "--dev", 1, "--test", 1)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for source in tmp_path, tmp_path / "train.spacy":
        assert "overwrite" in run("split", source, tmp_path, "--dev", 1, fails=True)
    assert "may overlap" in run("split", corpus, tmp_path, "--dev", 2, fails=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_compare_scores_as_training_did_and_tests_the_difference(
    run, corpus, parser, pretrained, tmp_path
):
    output, system = tmp_path / "scores.json", f"ranker={pretrained}"
    options = ["--parser", parser, "--linking", "string_match", "--against", "ranker"]
    printed = run("compare", corpus, system, system, *options, "-o", output)
    results = json.loads(output.read_text())
    ranker, baseline = results["systems"].values()
    trained = srsly.read_json(pretrained / "meta.json")["performance"]["coref_conll_f"]
    assert len(ranker["runs"]) == 2 and ranker["f"]["conll"] == pytest.approx(trained)
    (test,) = results["tests"]
    assert test["difference"] == pytest.approx(baseline["f"]["conll"] - trained)
    assert "ranker/string_match less ranker" in printed


def test_compare_refuses_what_it_cannot_score(run, corpus, pretrained, tmp_path):
    assert "not the folder" in run("compare", corpus, tmp_path, fails=True)
    assert "other word vectors" in run(
        "compare", corpus, pretrained, "--parser", "blank:en", fails=True
    )


def test_tuned_thresholds_say_yes_at_the_true_rate(run, fit, corpus, parser, tmp_path):
    fit("logistic", **{".objective.negatives": 0.5}).to_disk(tmp_path / "model")
    arguments = [corpus, f"logistic={tmp_path / 'model'}", "--parser", parser]
    assert "tune-pairs" in run("evaluate-pairs", *arguments, fails=True)
    run("tune-pairs", *arguments, "--negatives", 0.5)
    run("evaluate-pairs", *arguments, "-o", tmp_path / "pairs.json")
    sample, whole = json.loads((tmp_path / "pairs.json").read_text())["logistic"].values()
    assert whole["false_positives"] == whole["false_negatives"]
    assert sample["f"] >= max(point["f"] for point in sample["curve"])
    assert sample["true_negatives"] < whole["true_negatives"] and whole["auc"] > 0.5


def test_search_costs_trains_with_each_setting(run, make_config, tmp_path):
    make_config("heuristic", alone=True).to_disk(tmp_path / "heuristic.cfg", interpolate=False)
    steps = ["--set", "training.max_steps=2", "--set", "training.eval_frequency=2"]
    lines = run("search-costs", tmp_path / "heuristic.cfg", "--trials", 2, *steps).splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "false new 0.8, false anaphor 0.4",
        "false new 0.9, false anaphor 0.4",
        "Best",
    ]
    assert "not spacy_coref_rank.Heuristic" in run(
        "search-costs", SYSTEMS / "reinforce.cfg", fails=True
    )


def test_the_workflow_runs_every_config():
    project = srsly.read_yaml(SYSTEMS / "project.yml")
    assert project["workflows"]["all"] == [command["name"] for command in project["commands"]]
    lines = [line for command in project["commands"] for line in command["script"]]
    named = {word for line in lines for word in shlex.split(line) if word.endswith(".cfg")}
    assert {(SYSTEMS / name).resolve() for name in named} == {
        *(path.resolve() for path in SYSTEMS.glob("*.cfg")),
        (SYSTEMS / "../gold.cfg").resolve(),
    }
