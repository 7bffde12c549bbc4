import re

import pytest
import spacy
from spacy.language import Language
from spacy.training import Example
from typer.testing import CliRunner

from spacy_coref_rank.cli import _pipeline, app
from spacy_coref_rank.document.store import Choice, set_clusters


@Language.component("link_pronouns_to_first_noun")
def link_pronouns_to_first_noun(doc):
    """A stand-in resolver: "he" and "she" refer to the first word, with any "The" before it."""
    first = (0, 2 if doc[0].text == "The" else 1)
    pronouns = [(token.i, token.i + 1) for token in doc[1:] if token.lower_ in ("he", "she")]
    choices = {pronoun: [Choice(first, 0.75), Choice(None, 0.25)] for pronoun in pronouns}
    set_clusters(doc, [[first, *pronouns]], prefix="chains", choices=choices)
    return doc


@pytest.fixture
def stand_in(monkeypatch):
    """The pipeline that `evaluate` runs, whatever it is asked to load."""
    nlp = spacy.blank("en")
    nlp.add_pipe("link_pronouns_to_first_noun")
    monkeypatch.setattr(_pipeline, "load_pipeline", lambda name, **options: nlp)
    return nlp


@pytest.fixture
def run():
    def invoke(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def make_doc():
    """Words as in "Ann/1 left . She/1": the number after a slash is the word's cluster."""
    vocab = spacy.blank("en").vocab

    def make(text, choices=None, **annotations):
        words, clusters = [], {}
        for i, token in enumerate(text.split()):
            word, cluster = re.fullmatch(r"(.+?)(?:/(\d+))?", token).groups()
            words.append(word)
            if cluster:
                clusters.setdefault(cluster, []).append((i, i + 1))
        doc = spacy.tokens.Doc(vocab, words, **annotations)
        set_clusters(doc, clusters.values(), choices=choices)
        return doc

    return make


@pytest.fixture(scope="session")
def make_example(make_doc):
    def make(gold, predicted, choices=None, **annotations):
        return Example(make_doc(predicted, choices), make_doc(gold, **annotations))

    return make
