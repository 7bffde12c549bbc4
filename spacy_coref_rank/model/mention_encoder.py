"""A vector for each mention."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import BUCKETS, bucket
from .lexicon import Form
from .mentions import Mentions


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
        pooled, total = (
            functional.embedding_bag(
                members, table, offsets, mode="sum", per_sample_weights=weights
            )
            for table in (vectors, vectors.new_ones(len(vectors), 1))
        )
        parts = [vectors.index_select(0, first), vectors.index_select(0, last), pooled / total]
        hidden = self.project(torch.cat(parts, dim=1)) + self.length_and_form.index_select(0, kind)
        return self.dropout(self.norm(functional.gelu(hidden)))
