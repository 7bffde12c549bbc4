"""Finding mentions by scoring every span from its first and last word."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .words import Words

# Short texts are dense in mentions, so the budget has a floor.
_LEAST_BUDGET = 12
_WORDS_A_STEP = 4096


class Found(NamedTuple):
    spans: np.ndarray  # [found, 2]: first and last word
    # [words, lengths], by first word and length less one. None from a finder that does not learn.
    span_logits: Tensor | None


class SpanFinder(nn.Module):
    def __init__(
        self,
        inputs: int,
        *,
        width: int,
        max_words: int,
        spans_per_word: float,
        min_probability: float,
    ) -> None:
        super().__init__()
        self.max_words = max_words
        self.spans_per_word = spans_per_word
        self.min_logit = float(np.log(min_probability / (1 - min_probability)))
        self.edges = nn.Linear(inputs, 2 * width)
        self.dropout = nn.Dropout(0.0)
        self.first = nn.Linear(width, width + max_words)
        self.last = nn.Linear(width, max_words + 1)
        nn.init.constant_(self.first.bias[width:], -4.0)  # few spans are mentions

    def forward(self, words: Words, vectors: Tensor) -> Found:
        """vectors: [words, inputs]"""
        steps = range(0, len(words), _WORDS_A_STEP)
        reach = _WORDS_A_STEP + self.max_words
        logits = torch.cat([self._score(vectors[at : at + reach])[:_WORDS_A_STEP] for at in steps])
        flat = logits.detach().cpu().numpy().ravel()
        # In training the budget is always spent, so that ranking learns before the finder is sure.
        kept = np.flatnonzero(flat > (-np.inf if self.training else self.min_logit))
        budget = _LEAST_BUDGET + int(self.spans_per_word * len(words))
        if len(kept) > budget:
            kept = kept[np.argpartition(-flat[kept], budget)[:budget]]
        first, extra = np.divmod(kept, self.max_words)
        return Found(np.stack([first, first + extra], axis=1), logits)

    def _score(self, vectors: Tensor) -> Tensor:
        """[words, inputs] -> [words, max_words]; -inf for spans past the end."""
        count, longest = len(vectors), self.max_words
        first, last = self.dropout(functional.gelu(self.edges(vectors))).chunk(2, dim=1)
        query, by_first = self.first(first).split([first.shape[1], longest], dim=1)
        by_last, inside = self.last(last).split([longest, 1], dim=1)
        places = torch.arange(count, device=vectors.device)
        ends = places[:, None] + torch.arange(longest, device=vectors.device)  # [words, max_words]
        clamped = ends.clamp(max=count - 1)
        # A word such as a full stop counts against every span that holds it.
        crossed = functional.softplus(inside[:, 0] - 4)[clamped].cumsum(dim=1)
        paired = _band(query, last, longest) * first.shape[1] ** -0.5
        logits = paired + by_first + by_last.gather(0, clamped) - crossed
        return logits.masked_fill(ends >= count, -torch.inf)


def _band(queries: Tensor, keys: Tensor, size: int) -> Tensor:
    """result[i, j] = queries[i] . keys[i + j] for j < size, by products of blocks."""
    count = len(queries)
    padding = -count % size
    blocks = functional.pad(queries, (0, 0, 0, padding)).unflatten(0, (-1, size))
    reached = functional.pad(keys, (0, 0, 0, padding + size)).unfold(0, 2 * size, size)
    products = (blocks @ reached).flatten(1)  # [blocks, size * 2 size]
    # Rows that are one longer move each row's diagonal to its start.
    skewed = functional.pad(products, (0, size)).unflatten(1, (size, 2 * size + 1))
    return skewed[:, :, :size].flatten(0, 1)[:count]
