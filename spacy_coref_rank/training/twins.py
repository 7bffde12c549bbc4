"""Holding a model to the same links in two texts that differ only in their pronouns' gender.

A pretrained encoder expects "she" of a nurse. Labels alone unlearn that slowly, since each says
more of its sentence than of the habit; the difference between twins is the habit and nothing else.
"""

from collections.abc import Sequence

import torch
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor

from ..model.ranking import Query, Ranking
from .labels import Labels

TWIN_KEY = "coref_twin_words"  # in a reference's user_data
_WEIGHT = 4.0


def twin_queries(examples: Sequence[Example], prefix: str) -> list[Query]:
    """Each text that has a twin, and then its twin, both with just the labelled mentions."""
    queries = []
    for doc in (example.reference for example in examples):
        if words := doc.user_data.get(TWIN_KEY):
            given = list(Labels.read(doc, prefix).mentions)
            spaces = [bool(token.whitespace_) for token in doc]
            for each in [token.text for token in doc], words:
                queries.append(Query(Doc(doc.vocab, each, spaces), given, find=False))
    return queries


def twin_loss(rankings: Sequence[Ranking]) -> Tensor:
    """The symmetric Kullback-Leibler divergence of twins' links."""
    total = torch.zeros(())
    for ranking, twin in zip(rankings[::2], rankings[1::2], strict=True):
        if ranking.candidates.tolist() == twin.candidates.tolist():
            ours, theirs = (each.scores.clamp(min=-1e4).log_softmax(1) for each in (ranking, twin))
            total = total + ((ours.exp() - theirs.exp()) * (ours - theirs)).sum()
    return _WEIGHT * total
