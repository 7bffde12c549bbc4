"""Pairs of mentions as a flat list, and running a network over many of them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..model.features import BUCKETS
from ..model.transformer import has_bfloat16
from .features import PAIR_FEATURES, encode_count, pair_features
from .hobbs import hobbs_ranks
from .parse import ParsedMentions

_ROWS_A_STEP = 512  # a step's activations stay in the CPU's cache
# oneDNN compiles and keeps a kernel for every matrix shape, so row counts are rounded up.
_ROW_MULTIPLE = 64


class Pairs(NamedTuple):
    anaphors: Tensor  # [pairs]
    antecedents: Tensor  # [pairs]
    features: Tensor  # [pairs, features]


def pair_width(hobbs: bool) -> int:
    return PAIR_FEATURES + (BUCKETS + 1) * hobbs


def make_pairs(
    mentions: ParsedMentions, anaphors: np.ndarray, antecedents: np.ndarray, *, hobbs: bool
) -> Pairs:
    features = pair_features(mentions, anaphors, antecedents)
    if hobbs:
        ranks = encode_count(hobbs_ranks(mentions, anaphors, antecedents))
        features = np.concatenate([features, ranks], axis=1)
    arrays = (anaphors, antecedents, features)
    return Pairs(*(torch.as_tensor(array, device=mentions.logits.device) for array in arrays))


def matrix_type(device: torch.device) -> torch.dtype:
    return torch.bfloat16 if has_bfloat16(device.type) else torch.float32


def in_steps(function: Callable[..., Tensor], *inputs: Tensor) -> Tensor:
    """Apply a function of rows to a few at a time, in 16 bits where those are faster."""
    count, device = len(inputs[0]), inputs[0].device.type
    filler = -count % _ROW_MULTIPLE
    padded = [functional.pad(each, (0, 0) * (each.ndim - 1) + (0, filler)) for each in inputs]
    steps = zip(*(each.split(_ROWS_A_STEP) for each in padded), strict=True)
    with torch.autocast(device, torch.bfloat16, enabled=has_bfloat16(device)):
        return torch.cat([function(*step) for step in steps])[:count].float()
