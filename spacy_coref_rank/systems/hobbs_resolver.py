"""Hobbs' algorithm as a model with no weights."""

from collections.abc import Callable

import numpy as np
import torch
from thinc.api import Model

from ..model.ranker import find_mentions
from ..model.ranking import Query, Ranking
from ..model.wrapper import CorefModel
from .hobbs import hobbs_proposals
from .parse import ParsedMentions
from .rule_finder import RuleFinder

_LINK_SCORE = 1.0  # against 0 for a new entity; the algorithm has no confidence of its own


def build_hobbs() -> CorefModel:
    """Links each third-person pronoun to its first proposal, and nothing else."""
    return Model("coref_hobbs", _forward, attrs={"has_weights": False})


def _forward(
    model: CorefModel, queries: list[Query], is_train: bool
) -> tuple[list[Ranking], Callable]:
    return [_rank(query) for query in queries], lambda loss: []


def _rank(query: Query) -> Ranking:
    words = query.words
    mentions, _ = find_mentions(RuleFinder(0).eval(), query, words, torch.zeros(len(words), 0))
    candidates = np.full((len(mentions), 1), -1)
    proposals = hobbs_proposals(ParsedMentions.of(mentions)) if len(mentions) else {}
    for pronoun, others in proposals.items():
        if others:  # links point backwards, so in cataphora the later mention takes the link
            candidates[max(pronoun, others[0])] = min(pronoun, others[0])
    scores = torch.zeros(len(mentions), 2)
    scores[:, 1] = torch.as_tensor(np.where(candidates[:, 0] >= 0, _LINK_SCORE, -np.inf))
    return Ranking(mentions, candidates, scores)
