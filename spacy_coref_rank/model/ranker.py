"""The mention ranker: from word vectors to each mention's scores for its antecedents."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from .mentions import ENTITY_TYPES, Mentions, in_mention_order
from .ranking import Query, Ranking
from .words import Words

# A part is made once the width of its input is known.
Part = Callable[[int], nn.Module]
CERTAIN_LOGIT = 10.0


class Parts(NamedTuple):
    finder: Part
    mention_encoder: Part
    pruner: Part
    pair_scorer: Part
    anaphoricity_scorer: Part


class Ranker(nn.Module):
    def __init__(self, inputs: int, parts: Parts) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.0)
        self.finder = parts.finder(inputs)
        self.mention_encoder = parts.mention_encoder(inputs)
        width = self.mention_encoder.width
        assert isinstance(width, int)
        self.pruner = parts.pruner(width)
        self.pair_scorer = parts.pair_scorer(width)
        self.anaphoricity_scorer = parts.anaphoricity_scorer(width)
        self.entity_types = nn.Linear(width, len(ENTITY_TYPES))

    def forward(self, query: Query, tokens: Tensor) -> Ranking:
        """tokens: [tokens, inputs]"""
        words = query.words
        vectors = self.dropout(tokens[torch.as_tensor(words.tokens, device=tokens.device)])
        mentions, span_logits = find_mentions(self.finder, query, words, vectors)
        if not len(mentions):
            return Ranking(mentions, np.zeros((0, 0), dtype=np.int64), vectors.new_zeros(0, 1))
        encoded = self.mention_encoder(mentions, vectors)  # [mentions, width]
        del vectors
        candidates, coarse = self.pruner(mentions, encoded)
        links = coarse + self.pair_scorer(mentions, encoded, candidates)
        links = links.masked_fill(torch.as_tensor(candidates < 0, device=links.device), -torch.inf)
        scores = torch.cat([self.anaphoricity_scorer(encoded), links], dim=1)
        types = self.entity_types(encoded)
        return Ranking(mentions, candidates, scores, types, span_logits, encoded)


def find_mentions(
    finder: nn.Module, query: Query, words: Words, vectors: Tensor
) -> tuple[Mentions, Tensor | None]:
    """The given and the found mentions and, in training, the logits of all spans."""
    given = words.from_tokens(np.array(query.given, dtype=np.int64))
    given = given[given[:, 0] <= given[:, 1]]
    found, span_logits = given[:0], None
    if query.find and len(words):
        found, span_logits = finder(words, vectors)
    spans = in_mention_order(np.concatenate([given, found]))
    if span_logits is None:
        logits = vectors.new_full((len(spans),), CERTAIN_LOGIT)
    else:
        longest = span_logits.shape[1]  # a given span may be longer
        places = spans[:, 0] * longest + (spans[:, 1] - spans[:, 0]).clip(max=longest - 1)
        logits = span_logits.take(torch.as_tensor(places, device=vectors.device))
        if len(given):
            is_given = np.isin(spans @ [len(words), 1], given @ [len(words), 1])
            logits = logits.masked_fill(
                torch.as_tensor(is_given, device=logits.device), CERTAIN_LOGIT
            )
    return Mentions(words, spans, logits), span_logits if finder.training else None
