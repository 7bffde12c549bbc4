"""Gender twins: which texts have one, and what training on them does."""

import pytest
import spacy
import torch
from spacy.tokens import Doc
from thinc.api import Adam

from spacy_coref_rank.document.store import set_clusters
from spacy_coref_rank.training.augment import Augment
from spacy_coref_rank.training.sample import Sample
from spacy_coref_rank.training.twins import twin_loss, twin_queries

NLP = spacy.blank("en")


def twinned(words, clusters):
    doc = Doc(NLP.vocab, words.split())
    set_clusters(doc, clusters)
    (sample,) = Augment(gender_twins=1)(Sample.read(doc, "coref_clusters"))
    return sample


@pytest.mark.parametrize(
    ("words", "twin"),
    [
        ("The nurse said she was late", "The nurse said he was late"),
        ("The nurse said it was late", None),
        ("The aunt said she was late", None),
        ("Dear Olga said she was late", None),
        ("The nurse said she met Tom", None),
        ("The nurse said she was" + " very" * 40 + " late", None),
    ],
)
def test_only_pronouns_may_show_the_gender_of_a_twin(words, twin):
    sample = twinned(words, [[(0, 2), (3, 4)], [(5, 6)]])
    assert sample.twin == (twin and twin.split())


def test_twins_undo_a_stereotype_that_labels_teach(untrained):
    texts = {
        "The nurse met the welder and she left": [[(0, 2), (6, 7)], [(3, 5)]],
        "The nurse met the welder and he left": [[(0, 2)], [(3, 5), (6, 7)]],
    }

    def divergence(has_twins):
        nlp = untrained()
        samples = [twinned(*text) for text in texts.items()]
        probes = twin_queries([samples[0].to_example(nlp, gold_tokens=True)], "coref_clusters")
        for sample in [] if has_twins else samples:
            sample.twin = None
        examples = [sample.to_example(nlp, gold_tokens=True) for sample in samples]
        nlp.initialize(lambda: examples)
        optimizer = Adam(0.003, use_averages=False)
        for _ in range(40):
            nlp.update(examples, sgd=optimizer)
        with torch.no_grad():
            return twin_loss(nlp.get_pipe("coref_ranker").model.predict(probes)).item()

    assert divergence(has_twins=True) < divergence(has_twins=False) / 5
