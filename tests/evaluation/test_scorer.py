import pickle

import pytest
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_coref_rank.document.store import set_clusters
from spacy_coref_rank.evaluation.scorer import make_scorer


def make_doc(words, clusters, prefix="coref_clusters"):
    doc = Doc(Vocab(), words=words)
    set_clusters(doc, clusters, prefix=prefix)
    return doc


@pytest.fixture
def gold():
    return make_doc(["Jo", "-", "Ann", "said", "she", "left"], [[(0, 3), (4, 5)], [(5, 6)]])


def test_tokens_and_whitespace_may_differ(gold):
    predicted = make_doc(["\n", "Jo-Ann", "said", "  ", "she", "left"], [[(1, 2), (4, 5)]])
    scores = make_scorer()([Example(predicted, gold)], per_component=False)
    assert len(scores) == 22
    assert set(scores.values()) == {1.0}


def test_a_gold_mention_inside_a_token_is_a_miss(gold):
    predicted = make_doc(["Jo-Ann", "saidshe", "left"], [[(0, 1), (1, 2)]])
    scores = make_scorer()([Example(predicted, gold)])
    assert (scores["coref_mention_r"], scores["coref_muc_f"]) == (0.5, 0.0)


def test_singletons_count_on_request(gold):
    predicted = make_doc(["Jo-Ann", "said", "she", "left"], [[(0, 1), (2, 3)]])
    scores = make_scorer(singletons=True)([Example(predicted, gold)])
    assert scores["coref_mention_r"] == pytest.approx(2 / 3)


def test_another_prefix_is_scored_against_the_default_one(gold):
    predicted = make_doc(["Jo-Ann", "said", "she", "left"], [[(0, 1), (2, 3)]], "chains")
    examples = [Example(predicted, gold)]
    assert make_scorer()(examples)["coref_conll_f"] == 0
    assert make_scorer("chains")(examples)["coref_conll_f"] == 1
    assert make_scorer()(examples, prefix="chains")["coref_conll_f"] == 1


def test_the_scorer_pickles_and_takes_no_examples():
    assert pickle.loads(pickle.dumps(make_scorer()))([])["coref_conll_f"] == 0
