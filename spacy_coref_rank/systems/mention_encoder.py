"""A mention as the vectors of the words in and around it, and its hand-made features."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..errors import CorefError
from ..model.mentions import Mentions
from .features import MENTION_FEATURES, mention_features
from .parse import ParsedMentions

WORDS = ("head", "first", "last", "previous", "next", "second_previous", "second_next", "parent")
AVERAGES = ("mention", "five_previous", "five_next", "sentence", "document")
_WORD_LENGTH = 12.0  # of a scaled word vector, which gives its projection about the features' scale


class WordFeatures(nn.Module):
    """Word vectors are fixed, and a learned projection to `word_width` stands in for tuning."""

    def __init__(
        self, inputs: int, *, word_width: int, words: Sequence[str], averages: Sequence[str]
    ) -> None:
        super().__init__()
        if not (set(words) <= set(WORDS) and set(averages) <= set(AVERAGES)):
            raise CorefError(f"`words` must be among {WORDS}, and `averages` among {AVERAGES}.")
        self.parts = [*words, *averages]
        self.width = word_width * len(self.parts) + MENTION_FEATURES
        self.project = nn.Linear(inputs, word_width, bias=False)

    def forward(self, mentions: Mentions, vectors: Tensor) -> Tensor:
        """[words, inputs] -> [mentions, width]"""
        parsed = ParsedMentions.of(mentions)
        projected = self.project(functional.normalize(vectors) * _WORD_LENGTH)
        ranges = _ranges(parsed)
        edges = np.array([ranges[part] for part in self.parts]).T.clip(0, len(vectors))
        starts, ends = torch.as_tensor(edges, device=vectors.device).unbind(1)  # [mentions, parts]
        # Differences of a running sum, which 32 bits would blur in a long text.
        totals = functional.pad(projected.double().cumsum(dim=0), (0, 0, 1, 0))
        sums = functional.embedding(ends, totals) - functional.embedding(starts, totals)
        means = sums.float() / (ends - starts).clamp(min=1)[:, :, None]
        features = torch.as_tensor(mention_features(parsed), device=vectors.device)
        return torch.cat([means.flatten(1), features], dim=1)


def _ranges(mentions: ParsedMentions) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """The start and end of the words that each part averages; past the text they are zeros."""
    first, last, heads = mentions.first, mentions.last, mentions.heads
    places = (heads, first, last, first - 1, last + 1, first - 2, last + 2, mentions.parents[heads])
    sentence = [
        np.searchsorted(mentions.word_sentences, mentions.sentences + later) for later in (0, 1)
    ]
    return {word: (place, place + 1) for word, place in zip(WORDS, places, strict=True)} | {
        "mention": (first, last + 1),
        "five_previous": (first - 5, first),
        "five_next": (last + 1, last + 6),
        "sentence": (sentence[0], sentence[1]),
        "document": (np.zeros_like(first), np.full_like(first, len(mentions.words))),
    }
