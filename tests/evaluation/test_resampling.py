import pytest

from spacy_coref_rank.errors import CorefError
from spacy_coref_rank.evaluation.metrics import count
from spacy_coref_rank.evaluation.resampling import intervals, paired_test

RIGHT, WRONG = count(["ab"], ["ab"]), count(["ab"], ["xy"])


def test_the_interval_of_a_proportion_is_the_textbook_one_and_repeats():
    def estimate():
        return intervals([0, 1] * 200, lambda total: {"mean": total / 400})["mean"]

    assert estimate() == estimate() == pytest.approx((0.451, 0.549), abs=0.01)


def test_five_wins_in_five_have_the_sign_tests_p_value():
    difference, interval, p_value = paired_test([RIGHT] * 5, [WRONG] * 5, samples=2000)
    assert (difference, interval) == (1, (1, 1))
    assert p_value == pytest.approx(2 / 32, abs=0.015)


def test_a_system_does_not_differ_from_itself():
    assert paired_test([RIGHT, WRONG], [RIGHT, WRONG], samples=50) == (0, (0, 0), 1)


def test_both_systems_need_the_same_documents():
    with pytest.raises(CorefError, match="not 2 and 1"):
        paired_test([RIGHT, WRONG], [RIGHT])
