"""`coref-rank average`."""

import numpy
import pytest
import spacy
import torch
from spacy.util import fix_random_seed
from typer.testing import CliRunner

from spacy_coref_rank.cli import app


def average(*pipelines, output):
    return CliRunner().invoke(app, ["average", *map(str, pipelines), "-o", str(output)])


def weights(path):
    """Every number in a saved pipeline, whether Thinc or torch holds it."""
    nodes = [node for _, pipe in spacy.load(path).pipeline for node in pipe.model.walk()]
    arrays = [node.get_param(name) for node in nodes for name in node.param_names]
    for shim in (shim for node in nodes for shim in node.shims):
        arrays.append(torch.nn.utils.parameters_to_vector(shim.module.parameters()).detach())
    return numpy.concatenate([numpy.ravel(array) for array in arrays])


@pytest.mark.parametrize("listener", [False, True])
def test_every_weight_is_the_mean(untrained, examples_for, tmp_path, listener):
    nlp = untrained(listener)
    examples = examples_for(nlp)
    optimizer = nlp.initialize(lambda: examples)
    stages = [tmp_path / name for name in "abc"]
    for stage in stages:
        nlp.update(examples, sgd=optimizer)
        nlp.to_disk(stage)
    result = average(*stages, output=tmp_path / "mean")
    assert result.exit_code == 0, result.output
    each = [weights(stage) for stage in stages]
    assert not numpy.allclose(each[0], each[1], atol=1e-5)
    assert numpy.allclose(weights(tmp_path / "mean"), numpy.mean(each, axis=0), atol=1e-6)


@pytest.mark.parametrize(
    ("others", "message"),
    [(["1"], "unrelated"), (["blank:en"], "different networks"), ([], "at least two")],
)
def test_what_has_no_mean_is_refused(
    untrained, examples_for, tmp_path, monkeypatch, others, message
):
    monkeypatch.chdir(tmp_path)
    for seed in 0, 1:
        nlp = untrained()
        examples = examples_for(nlp)
        fix_random_seed(seed)
        nlp.config["training"]["seed"] = seed
        nlp.initialize(examples.copy)
        nlp.to_disk(str(seed))
    result = average("0", *others, output="mean")
    assert result.exit_code == 1 and message in result.output
    assert not (tmp_path / "mean").exists()
