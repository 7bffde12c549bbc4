"""Objectives and decoders on scores set by hand, and the shortcuts against their definitions."""

import math

import numpy as np
import pytest
import spacy
import torch
from spacy.training import Example
from spacy.util import registry

from spacy_coref_rank.document.store import set_clusters
from spacy_coref_rank.model.mentions import Mentions
from spacy_coref_rank.model.ranking import Query, Ranking
from spacy_coref_rank.model.words import Words
from spacy_coref_rank.systems import networks, pairs
from spacy_coref_rank.systems.cost_search import Costs, search_outward
from spacy_coref_rank.training.targets import make_targets

NONE = -math.inf
TEXT = "Mei Tan met Rosa Ferri. She thanked her, and Mei gave her the keys that she had."


def rank(scores, logits=(9.0, 9.0, 9.0), text="Mara Ali she"):
    """Three one-word mentions, of which the first and the last corefer. Nearest come first."""
    doc = spacy.blank("en")(text)
    spans = np.arange(3).repeat(2).reshape(3, 2)
    mentions = Mentions(Words(doc), spans, torch.tensor(logits))
    candidates = np.array([[-1, -1], [0, -1], [1, 0]])
    ranking = Ranking(mentions, candidates, torch.tensor(scores, requires_grad=True))
    gold = doc.copy()
    set_clusters(gold, [[(0, 1), (2, 3)]])
    return ranking, make_targets(Example(doc, gold), ranking, "coref_clusters")


def loss(name, scores, **settings):
    return registry.losses.get(f"spacy_coref_rank.{name}.v1")(**settings)(*rank(scores))


def softplus(*values):
    return sum(math.log1p(math.exp(value)) for value in values)


@pytest.mark.parametrize(
    ("second", "third", "expected"),
    [
        ([5.0, 0.0, NONE], [0.0, 0.0, 5.0], 0.0),
        ([5.0, 0.0, NONE], [2.0, -9.0, 0.0], 0.8 * 3),  # false new
        ([0.0, 2.0, NONE], [0.0, 0.0, 5.0], 0.4 * 3),  # false anaphor
        ([5.0, 0.0, NONE], [-9.0, 2.0, 0.0], 1.0 * 3),  # wrong link
    ],
)
def test_heuristic_scales_the_slack_by_the_kind_of_error(second, third, expected):
    assert loss("Heuristic", [[0.0, NONE, NONE], second, third]).item() == pytest.approx(expected)


def test_pair_losses_are_cross_entropy_on_links_and_on_anaphoricity():
    scores = [[1.0, NONE, NONE], [2.0, 3.0, NONE], [4.0, 5.0, 6.0]]
    for name in ("AllPairs", "TopPairs"):
        assert loss(name, scores).item() == pytest.approx(softplus(-1, -2, 3, 4, 5, -6))
    weighted = loss("Downsampled", scores, negatives=1.0, positive_weight=3.0)
    assert weighted.item() == pytest.approx(softplus(1, 1) + 3 * softplus(-2))
    only_true = loss("Downsampled", scores, negatives=1e-9)
    assert only_true.item() == pytest.approx(softplus(-2))


@pytest.mark.parametrize("name", ["Reinforce", "Risk"])
def test_expected_reward_raises_the_action_with_the_best_b_cubed(name):
    ranking, targets = rank([[0.0, NONE, NONE], [30.0, 0.0, NONE], [0.0, 0.0, 0.0]])
    registry.losses.get(f"spacy_coref_rank.{name}.v1")()(ranking, targets).backward()
    new, wrong, right = ranking.scores.grad[2].tolist()
    assert right < 0 < new and wrong < new and new + wrong + right == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "settings", "entities"),
    [
        ("BestFirst", {}, [0, 1, 0]),
        ("ClosestFirst", {}, [0, 1, 1]),
        ("ClosestFirst", {"singleton_filter": 0.5}, [0, 1, 0]),
    ],
)
def test_linking(name, settings, entities):
    scores = [[0.0, NONE, NONE], [0.0, -1.0, NONE], [0.0, 1.0, 2.0]]
    ranking, _ = rank(scores, logits=(9.0, -1.0, 9.0))
    decode = registry.misc.get(f"spacy_coref_rank.{name}.v1")(**settings)
    ranking.scores = ranking.scores.detach()
    assert decode(ranking, new_odds=1.0, aliases={}).entities == entities
    assert decode(ranking, new_odds=8.0, aliases={}).entities == [0, 1, 2]


def test_string_match_links_probable_mentions_with_the_same_words():
    ranking, _ = rank([[0.0] * 3] * 3, logits=(9.0, -9.0, 9.0), text="Tea tea tea")
    decode = registry.misc.get("spacy_coref_rank.StringMatch.v1")()
    assert decode(ranking, new_odds=1.0, aliases={}).entities == [0, 1, 0]


def test_the_search_climbs_to_the_best_costs_and_tries_each_once():
    def score(costs):
        return -abs(costs.false_new - 0.6) - abs(costs.false_anaphor - 0.1)

    tried = [costs for costs, _ in search_outward(score, Costs(0.8, 0.4), 0.1)]
    assert max(tried, key=score) == (0.6, 0.1)
    assert len(set(tried)) == len(tried) and min(map(min, tried)) > 0


@pytest.fixture
def untrained(make_config, parse, monkeypatch):
    """A config's model with random weights, in 32 bits."""
    monkeypatch.setattr(pairs, "has_bfloat16", lambda device: False)

    def make(name):
        block = make_config(name).interpolate()["components"]["coref_ranker"]
        torch.manual_seed(0)
        model = registry.resolve({"model": block["model"]})["model"]
        return model.initialize(X=[Query(parse(TEXT))])

    return make


def test_the_sparse_backward_pass_gives_the_gradient_of_the_whole_graph(
    untrained, parse, monkeypatch
):
    def gradients():
        model = untrained("top_pairs")
        model.attrs["dropout_rate"] = 0.5
        (ranking,), backprop = model.begin_update([Query(parse(TEXT))])
        backprop(ranking.scores[1:, 1:].max(dim=1).values.sum())
        module = model.shims[0].module
        trained = [*module.pair_scorer.parameters(), *module.mention_encoder.parameters()]
        return torch.cat([weight.grad.flatten() for weight in trained])

    sparse = gradients()
    whole = lambda score, *inputs: score(slice(None), *inputs)  # noqa: E731
    monkeypatch.setattr(networks._SparseBackward, "apply", whole)
    assert sparse.any() and torch.allclose(sparse, gradients(), atol=1e-5)


def test_the_entity_rnn_scores_alike_at_once_and_step_by_step(untrained, parse):
    model, queries = untrained("entity_rnn"), [Query(parse(TEXT))]
    for weight in model.shims[0].module.query.parameters():
        torch.nn.init.normal_(weight)
    torch.nn.init.normal_(model.shims[0].module.new_output.weight, std=0.1)
    (greedy,) = model.predict(queries)
    decode = registry.misc.get("spacy_coref_rank.BestFirst.v1")()
    entities = np.array(decode(greedy, new_odds=1.0, aliases={}).entities)
    assert 1 < len(set(entities)) < len(entities)
    (local,), _ = model.begin_update(queries)
    assert torch.allclose(local.scores + local.global_scores(entities), greedy.scores, atol=1e-4)
