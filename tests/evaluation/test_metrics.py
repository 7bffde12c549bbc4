from itertools import combinations

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from spacy_coref_rank.evaluation.metrics import Score, count, scores, total

clusterings = st.dictionaries(st.integers(0, 11), st.integers(0, 4)).map(
    lambda labels: [{m for m in labels if labels[m] == label} for label in set(labels.values())]
)


@pytest.mark.parametrize("seed", range(30))
def test_ceaf_matches_a_dense_solver(seed):
    random = numpy.random.default_rng(seed)
    key, response = (
        [set(numpy.flatnonzero(labels == label).tolist()) for label in set(labels)]
        for labels in random.geometric(random.uniform(0.02, 0.3, (2, 1)), (2, 150))
    )
    shared = numpy.array([[len(k & r) for r in response] for k in key])
    dice = 2 * shared / [[len(k) + len(r) for r in response] for k in key]
    found = scores(count(key, response))
    for name, matrix, size in ("ceafm", shared, 150), ("ceafe", dice, len(key)):
        best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
        assert found[name].r == pytest.approx(best / size)


@given(clusterings, clusterings)
def test_blanc_matches_listing_every_pair(key, response):
    def pairs(clusters):
        links = {pair for cluster in clusters for pair in combinations(sorted(cluster), 2)}
        return links, set(combinations(sorted(set().union(*clusters)), 2)) - links

    parts = [
        Score.of(len(k & r), len(r), len(k & r), len(k)).f
        for k, r in zip(pairs(key), pairs(response), strict=True)
        if k
    ]
    assert scores(count(key, response))["blanc"].f == pytest.approx(sum(parts) / max(len(parts), 1))


@given(clusterings, clusterings)
def test_precision_is_recall_with_the_sides_swapped(key, response):
    forward, backward = scores(count(key, response)), scores(count(response, key))
    for name in forward.keys() - {"blanc"}:
        assert forward[name].p == pytest.approx(backward[name].r)


def test_lea_weighs_resolved_links_by_the_size_of_their_entity():
    lea = scores(count(["abc", "defg"], ["ab", "cd", "fghi"]))["lea"]
    assert lea.r == pytest.approx((3 * 1 / 3 + 4 * 1 / 6) / 7)
    assert lea.p == pytest.approx((2 * 1 + 0 + 4 * 1 / 6) / 8)


def test_lea_credits_a_singleton_only_if_it_is_one_on_both_sides():
    assert scores(count(["a", "b"], ["a", "bc"]))["lea"].r == 0.5


def test_singletons_can_be_dropped_from_both_sides():
    assert scores(count(["ab", "c"], ["ab", "d"], singletons=False))["conll"] == (1, 1, 1)


def test_a_mention_in_two_clusters_counts_once():
    assert scores(count(["ab", "bcd"], ["ab", "bcd"]))["conll"] == (1, 1, 1)


def test_documents_add_up_like_one_with_both_sets_of_clusters():
    apart = scores(total([count(["abc"], ["ab", "cx"]), count(["de", "f"], ["def"])]))
    together = scores(count(["abc", "de", "f"], ["ab", "cx", "def"]))
    for name in apart.keys() - {"blanc"}:
        assert apart[name] == pytest.approx(together[name])


def test_a_chain_of_overlaps_as_long_as_a_book_is_aligned():
    key = [(i, i + 1, i + 2) for i in range(0, 60_000, 3)]
    response = [(i + 1, i + 2, i + 3) for i in range(0, 60_000, 3)]
    assert scores(count(key, response))["ceafe"].f == pytest.approx(2 / 3)
