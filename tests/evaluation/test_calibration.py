import pytest

from spacy_coref_rank.document.store import Choice
from spacy_coref_rank.evaluation.binary import auc, by_threshold
from spacy_coref_rank.evaluation.calibration import calibration_error, link_outcomes


def test_a_link_is_judged_by_the_antecedent_that_was_chosen(make_example):
    choices = {
        (0, 1): [Choice(None, 1.0)],
        (1, 2): [Choice((0, 1), 0.5), Choice(None, 0.25)],
        (2, 3): [Choice((0, 1), 0.75)],
    }
    example = make_example("Ann/1 Bo/2 she/1 he/2", "Ann/1 Bo/1 she/1 he", choices)
    probabilities, correct, missed = link_outcomes([example])
    assert (probabilities.tolist(), correct.tolist(), missed) == ([0.5, 0.75], [False, True], 1)


def test_calibration_error_weighs_each_bin_by_its_links():
    assert calibration_error([0.75] * 4, [True, True, True, False]) == 0
    assert calibration_error([1.0, 0.9, 0.2], [True, False, True]) == pytest.approx((0.9 + 0.8) / 3)


def test_a_threshold_keeps_scores_equal_to_it():
    low, high = by_threshold([0.2, 0.5, 0.5, 0.9], [0, 1, 0, 1], [0.5, 0.95], missed=2)
    assert low == (0.5, 2, 1, 2, 1)
    assert low.score[:2] == pytest.approx((2 / 3, 1 / 2))
    assert high.score == (0, 0, 0)


def test_auc_counts_a_tie_as_half_and_needs_both_labels():
    assert auc([0.2, 0.5, 0.5, 0.9], [0, 1, 0, 1]) == 3.5 / 4
    assert auc([0.2, 0.5], [1, 1]) is None
