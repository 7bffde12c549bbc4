"""Candidate antecedents by rule. These pruners learn nothing, so their scores are zeros."""

import numpy as np
from torch import Tensor, nn

from ..model.candidates import distinct, previous_matches
from ..model.mentions import Mentions
from .parse import Kind, ParsedMentions


class NearestPruner(nn.Module):
    """The `nearest` mentions, and the last `matching` with the same words or head."""

    def __init__(self, inputs: int, *, nearest: int, matching: int) -> None:
        super().__init__()
        self.nearest, self.matching = nearest, matching

    def forward(self, mentions: Mentions, vectors: Tensor) -> tuple[np.ndarray, Tensor]:
        parsed = ParsedMentions.of(mentions)
        near = _nearest(len(mentions), self.nearest)
        far = [previous_matches(key, self.matching) for key in (parsed.text_keys, parsed.head_keys)]
        candidates = distinct(np.concatenate([near, *far], axis=1))
        return candidates, vectors.new_zeros(candidates.shape)


class NoHeadMatchPruner(nn.Module):
    """For each nominal, those of the last `reach` nominals that have another head."""

    def __init__(self, inputs: int, *, reach: int) -> None:
        super().__init__()
        self.reach = reach

    def forward(self, mentions: Mentions, vectors: Tensor) -> tuple[np.ndarray, Tensor]:
        parsed = ParsedMentions.of(mentions)
        nominals = np.flatnonzero(parsed.kinds == Kind.NOMINAL)
        earlier = _nearest(len(nominals), min(self.reach, len(nominals)))
        heads = parsed.head_keys[nominals]
        differs = (earlier >= 0) & (heads[earlier] != heads[:, None])
        candidates = np.full((len(mentions), max(1, earlier.shape[1])), -1)
        candidates[nominals, : earlier.shape[1]] = np.where(differs, nominals[earlier], -1)
        return candidates, vectors.new_zeros(candidates.shape)


def _nearest(count: int, size: int) -> np.ndarray:
    """[count, size]: the places just before each place, or -1."""
    return (np.arange(count)[:, None] - np.arange(1, size + 1)).clip(min=-1)
