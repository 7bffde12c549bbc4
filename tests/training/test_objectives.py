"""Targets and losses on rankings that are set by hand."""

import math

import numpy
import pytest
import spacy
import torch
from spacy.training import Example

from spacy_coref_rank.model.mentions import Mentions
from spacy_coref_rank.model.ranking import Ranking
from spacy_coref_rank.model.words import Words
from spacy_coref_rank.training.labels import Label, Labels
from spacy_coref_rank.training.objectives import likelihood, max_margin, reward_rescaling
from spacy_coref_rank.training.targets import make_targets

ANA, BO, CY, SHE = (0, 1), (1, 2), (2, 3), (3, 4)


def rank_she(scores, labels):
    """Only "she" has a choice: a new entity, Ana, Bo or Cy."""
    nlp = spacy.blank("en")
    predicted, reference = nlp("Ana  Bo Cy she"), nlp("Ana Bo Cy she")
    labels.write(reference)
    mentions = Mentions(Words(predicted), numpy.arange(4)[:, None] + [0, 0], torch.ones(4))
    candidates = numpy.array([[-1, -1, -1]] * 3 + [[0, 1, 2]])
    rows = torch.tensor([[0.0, -math.inf, -math.inf, -math.inf]] * 3 + [scores], requires_grad=True)
    ranking = Ranking(mentions, candidates, rows)
    return ranking, make_targets(Example(predicted, reference), ranking, "coref_clusters")


def gold(*clusters, partial=False):
    return Labels({}, [list(cluster) for cluster in clusters], partial)


@pytest.mark.parametrize(
    ("labels", "probability"),
    [
        (gold([ANA, SHE]), 2 / 10),
        (gold([ANA, BO, SHE]), 5 / 10),
        (gold([ANA, BO]), 1 / 10),
        # Partly labelled: Cy is unknown, so it is neither a wrong link nor a wrong way to refer.
        (gold([ANA, SHE], [BO], partial=True), 2 / 6),
        (gold([ANA], [BO], [SHE], partial=True), 5 / 10),
        (gold([ANA, BO], partial=True), 1),
    ],
)
def test_likelihood_is_of_all_right_actions(labels, probability):
    loss = likelihood(*rank_she([math.log(odds) for odds in (1, 2, 3, 4)], labels))
    assert loss.item() == pytest.approx(-math.log(probability), abs=1e-6)


@pytest.mark.parametrize("clusters", [([ANA, SHE], [BO]), ([ANA], [BO], [SHE])])
def test_an_unknown_candidate_gets_no_gradient(clusters):
    ranking, targets = rank_she([0.0, 1.0, 2.0, 3.0], gold(*clusters, partial=True))
    likelihood(ranking, targets).backward()
    assert ranking.scores.grad[3, 2] > 0 == ranking.scores.grad[3, 3]


def test_a_teachers_beliefs_weigh_the_entities():
    mentions = {
        ANA: Label(0, beliefs=()),
        BO: Label(0, beliefs=((0, 1.0),)),
        CY: Label(2, beliefs=()),
        SHE: Label(0, beliefs=((0, 0.6), (2, 0.3))),
    }
    scores = [math.log(odds) for odds in (1, 2, 3, 4)]
    expected = -(0.6 * math.log(0.5) + 0.3 * math.log(0.4) + 0.1 * math.log(0.1))
    loss = likelihood(*rank_she(scores, Labels(mentions, [[ANA, BO, SHE]])))
    assert loss.item() == pytest.approx(expected, abs=1e-6)


def test_max_margin_takes_the_worst_scaled_violation():
    ranking, targets = rank_she([0.0, 1.0, 3.0, 1.5], gold([ANA, SHE]))
    costs = numpy.array([[0, 0, 0, 0]] * 3 + [[5, 0, 0.5, 2]], dtype="f")
    assert max_margin(ranking, targets, costs).item() == pytest.approx(2 * (1 + 1.5 - 1))


def test_reward_rescaling_is_zero_only_with_a_margin():
    assert reward_rescaling(*rank_she([0.0, 2.0, 0.5, 0.5], gold([ANA, SHE])), scale=0.1) == 0
    # Starting an entity would lose all of B-cubed F1, over 2 gold and 4 predicted mentions.
    loss = reward_rescaling(*rank_she([1.5, 2.0, 0.5, 0.5], gold([ANA, SHE])), scale=0.1)
    assert loss.item() == pytest.approx(0.6 * 0.5)
