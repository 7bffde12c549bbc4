"""Weights as safetensors bytes, each in the fewest bits that lose nothing."""

import safetensors.torch
import torch
from torch import Tensor

# Only a vocabulary has this many rows. It is a third or more of a small model, and is not trained.
_TABLE_ROWS = 10_000
_SCALES = ".scales"


def rounded(weight: Tensor) -> Tensor:
    """The nearest weight that `pack` stores in 16 bits, or in 8 if it is a vocabulary's table."""
    return _from_steps(*_to_steps(weight)) if _is_table(weight) else weight.half()


def pack(weights: dict[str, Tensor]) -> bytes:
    packed = {}
    for name, weight in weights.items():
        weight = weight.cpu().contiguous()
        if _is_table(weight) and torch.equal(rounded(weight), weight):
            packed[name], packed[name + _SCALES] = _to_steps(weight)
        else:
            half = weight.half()
            packed[name] = half if torch.equal(half.to(weight.dtype), weight) else weight
    return safetensors.torch.save(packed)


def unpack(data: bytes) -> dict[str, Tensor]:
    weights = safetensors.torch.load(data)
    for name in [name for name in weights if name + _SCALES in weights]:
        weights[name] = _from_steps(weights[name], weights.pop(name + _SCALES))
    return weights


def _is_table(weight: Tensor) -> bool:
    return weight.ndim == 2 and len(weight) >= _TABLE_ROWS


def _to_steps(table: Tensor) -> tuple[Tensor, Tensor]:
    """[rows, width] in 8 bits, and scales [rows, 1] in 16, so that their product is exact."""
    scales = (table.abs().amax(dim=1, keepdim=True) / 127).clamp(min=2**-14).half()
    return (table / scales).round().to(torch.int8), scales


def _from_steps(steps: Tensor, scales: Tensor) -> Tensor:
    return steps * scales.float()
