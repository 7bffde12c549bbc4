import re

import pytest
import spacy

from spacy_coref_rank import register_extensions
from spacy_coref_rank.document.store import Choice, set_clusters


@pytest.fixture(scope="session")
def nlp():
    register_extensions()
    return spacy.blank("en")


@pytest.fixture(scope="session")
def annotate(nlp):
    """Make a Doc from text such as "{Mara}1 waved. {She}1@0.9 left.".

    Each mention links to the one before it in its cluster, with the probability after the @.
    """

    def make(marked, *, pipeline=nlp, prefix="coref_clusters"):
        text, starts, found = "", [], []
        for piece in re.split(r"(\{|\}\d+(?:@0\.\d+)?)", marked):
            if piece == "{":
                starts.append(len(text))
            elif piece.startswith("}"):
                number, _, probability = piece[1:].partition("@")
                found.append((starts.pop(), len(text), number, probability))
            else:
                text += piece
        doc = pipeline(text)
        clusters, choices = {}, {}
        for start, end, number, probability in sorted(found):
            span = doc.char_span(start, end)
            cluster = clusters.setdefault(number, [])
            if probability:
                chance = float(probability)
                choices[span.start, span.end] = [
                    Choice(cluster[-1], chance),
                    Choice(None, round(1 - chance, 6)),
                ]
            cluster.append((span.start, span.end))
        set_clusters(doc, clusters.values(), prefix=prefix, choices=choices)
        return doc

    return make
