import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref_rank.evaluation import metrics
from spacy_coref_rank.training.rewards import b_cubed_regret, b_cubed_rewards


@st.composite
def documents(draw):
    n_mentions, width, n_entities = (draw(st.integers(0, most)) for most in (10, 4, 3))
    candidates = [[draw(st.integers(-1, m - 1)) for _ in range(width)] for m in range(n_mentions)]
    actions = [draw(st.integers(-1, m - 1)) for m in range(n_mentions)]
    entities = [draw(st.integers(-1, n_entities - 1)) for _ in range(n_mentions)]
    sizes = [entities.count(entity) + draw(st.integers(0, 2)) for entity in range(n_entities)]
    return (
        numpy.array(candidates, dtype=int).reshape(n_mentions, width),
        *(numpy.array(values, dtype=int) for values in (actions, entities, sizes)),
    )


def rescore(actions, entities, sizes):
    key = []
    for entity, size in enumerate(sizes):
        found = numpy.flatnonzero(entities == entity).tolist()
        key.append(found + [("missed", entity, i) for i in range(size - len(found))])
    cluster_of = {}
    for mention, antecedent in enumerate(actions):
        cluster_of[mention] = cluster_of.get(antecedent, [])
        cluster_of[mention].append(mention)
    response = [cluster_of[m] for m, antecedent in enumerate(actions) if antecedent < 0]
    return metrics.scores(metrics.count(key, response, singletons=False))["bcub"].f


@settings(max_examples=150)
@given(documents())
def test_rewards_and_regret_match_rescoring(document):
    candidates, actions, entities, sizes = document
    rewards, regret = b_cubed_rewards(*document), b_cubed_regret(*document)
    assert rewards.shape == regret.shape == (len(actions), candidates.shape[1] + 1)
    assert rewards.dtype == regret.dtype == numpy.float32
    for m, row in enumerate(candidates):
        real = numpy.array([True, *(row >= 0)])
        expected = real * numpy.array(
            [rescore([*actions[:m], c, *actions[m + 1 :]], entities, sizes) for c in [-1, *row]]
        )
        shortfall = real * (expected.max() - expected)
        assert rewards[m] == pytest.approx(expected, abs=1e-6)
        assert regret[m] == pytest.approx(shortfall, abs=1e-6)
        assert ((regret[m] == 0) == (shortfall < 1e-9)).all()


def test_a_link_that_holds_more_together_costs_more_to_cut():
    chain = numpy.arange(-1, 5)
    regret = b_cubed_regret(chain[:, None], chain, numpy.zeros(6, dtype=int), numpy.array([6]))
    assert not regret[:, 1].any()
    assert regret[3, 0] > regret[5, 0] > 0
