"""A vector for each mention."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import BUCKETS, bucket
from .lexicon import Form
from .mentions import Mentions

_MENTIONS_A_STEP = 1024


class MentionEncoder(nn.Module):
    """From a mention's first and last words, an attention over all its words, length and form."""

    def __init__(self, inputs: int, *, width: int) -> None:
        super().__init__()
        self.width = width
        self.attention = nn.Linear(inputs, 1)
        self.project = nn.Linear(3 * inputs, width)
        self.length_and_form = nn.Parameter(torch.zeros(BUCKETS * len(Form), width))
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.0)

    def forward(self, mentions: Mentions, vectors: Tensor) -> Tensor:
        """[words, inputs] -> [mentions, width]"""
        kinds = bucket(mentions.lengths) * len(Form) + mentions.forms
        is_head = mentions.bags[0] == np.repeat(mentions.heads, mentions.lengths)
        first, last, kind, members, offsets, head_bias = (
            torch.as_tensor(array, device=vectors.device)
            for array in (mentions.first, mentions.last, kinds, *mentions.bags, 2 * is_head)
        )
        weights = (self.attention(vectors)[:, 0][members].clamp(-20, 20) + head_bias).exp()
        totals = _sum_bags(vectors.new_ones(len(vectors), 1), members, offsets, weights)
        bounds = np.append(mentions.bags[1], len(members))
        encoded = vectors.new_empty(len(mentions), self.width)
        for start in range(0, len(mentions), _MENTIONS_A_STEP):
            end = min(len(mentions), start + _MENTIONS_A_STEP)
            rows, bags = slice(start, end), slice(int(bounds[start]), int(bounds[end]))
            pooled = _sum_bags(vectors, members[bags], offsets[rows] - bags.start, weights[bags])
            edges = [vectors.index_select(0, edge[rows]) for edge in (first, last)]
            hidden = self.project(torch.cat([*edges, pooled / totals[rows]], dim=1))
            hidden = hidden + self.length_and_form.index_select(0, kind[rows])
            encoded[rows] = self.norm(functional.gelu(hidden))
        return self.dropout(encoded)


def _sum_bags(table: Tensor, members: Tensor, offsets: Tensor, weights: Tensor) -> Tensor:
    return functional.embedding_bag(members, table, offsets, mode="sum", per_sample_weights=weights)
