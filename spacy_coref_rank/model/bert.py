"""The encoder of BERT, RoBERTa and their kin, over windows laid end to end with no padding.

Importing the same network from `transformers` would take seconds of every program's start.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .lexicon import Shape


@dataclass(frozen=True)
class BertShape:
    vocabulary: int
    positions: int
    layers: int
    width: int
    heads: int
    feed_forward: int
    norm_epsilon: float


class Embeddings(nn.Module):
    def __init__(self, shape: BertShape) -> None:
        super().__init__()
        self.pieces = nn.Parameter(torch.empty(shape.vocabulary, shape.width), requires_grad=False)
        self.positions = nn.Parameter(torch.empty(shape.positions, shape.width))
        self.shapes = nn.Parameter(torch.zeros(len(Shape), shape.width))
        self.norm = nn.LayerNorm(shape.width, shape.norm_epsilon)

    def forward(self, pieces: Tensor, positions: Tensor, shapes: Tensor) -> Tensor:
        """[pieces] each -> [pieces, width]"""
        return self.norm(
            self.pieces.index_select(0, pieces)
            + self.positions.index_select(0, positions)
            + self.shapes.index_select(0, shapes)
        )


class Attention(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, *parts: Tensor) -> Tensor:
        """One window's queries, keys and values, [pieces, width] each -> [pieces, width]"""
        query, key, value = (  # [1, heads, pieces, width / heads]
            part.unflatten(1, (self.heads, -1))[None].transpose(1, 2) for part in parts
        )
        if query.is_cpu and query.dtype == torch.bfloat16:  # thrice as fast as the fused kernel
            attended = (query * query.shape[-1] ** -0.5 @ key.mT).softmax(dim=-1) @ value
        else:
            attended = functional.scaled_dot_product_attention(query, key, value)
        return attended.transpose(1, 2).flatten(2)[0]


class Layer(nn.Module):
    def __init__(self, shape: BertShape) -> None:
        super().__init__()
        self.query = nn.Linear(shape.width, shape.width)
        self.key = nn.Linear(shape.width, shape.width)
        self.value = nn.Linear(shape.width, shape.width)
        self.attend = Attention(shape.heads)
        self.attended = nn.Linear(shape.width, shape.width)
        self.attended_norm = nn.LayerNorm(shape.width, shape.norm_epsilon)
        self.widen = nn.Linear(shape.width, shape.feed_forward)
        self.narrow = nn.Linear(shape.feed_forward, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, shape.norm_epsilon)
        self.dropout = nn.Dropout(0.0)

    def forward(self, states: Tensor, lengths: Sequence[int] | None = None) -> Tensor:
        """[pieces, width] -> [pieces, width]; one window, unless `lengths` cuts it into several."""
        parts = self.query(states), self.key(states), self.value(states)
        if lengths is None:
            attended = self.attend(*parts)
        else:
            windows = zip(*(part.split(lengths) for part in parts), strict=True)
            attended = torch.cat([self.attend(*window) for window in windows])
        states = self.attended_norm(states + self.dropout(self.attended(attended)))
        widened = functional.gelu(self.widen(states))
        return self.output_norm(states + self.dropout(self.narrow(widened)))


class Bert(nn.Module):
    def __init__(self, shape: BertShape) -> None:
        super().__init__()
        self.shape = shape
        self.embeddings = Embeddings(shape)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(self, pieces: Tensor, shapes: Tensor, lengths: Sequence[int]) -> Tensor:
        """Windows of `lengths`, end to end: [pieces] -> [pieces, width]"""
        positions = torch.cat([torch.arange(length) for length in lengths]).to(pieces.device)
        states = self.embeddings(pieces, positions, shapes)
        for layer in self.layers:
            states = layer(states, lengths)
        return states

    def freeze(self, layers: int) -> None:
        """Stop training the lowest layers, which saves their backward pass."""
        if layers:
            self.embeddings.requires_grad_(False)
            self.layers[:layers].requires_grad_(False)
