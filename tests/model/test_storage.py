"""Saving loses nothing, and rounding first makes the file small."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_coref_rank.model.storage import pack, rounded, unpack


def random_weight(seed, rows):
    """Rows of very different sizes, the first all zeros."""
    generator = torch.Generator().manual_seed(seed)
    sizes = 10 ** (8 * torch.rand(rows, 1, generator=generator) - 6)
    sizes[0] = 0
    return torch.randn(rows, 16, generator=generator) * sizes


@given(st.integers(0, 2**32), st.sampled_from([3, 10_000]), st.booleans())
def test_weights_come_back_exactly(seed, rows, is_rounded):
    weight = random_weight(seed, rows)
    weight = rounded(weight).float() if is_rounded else weight
    loaded = unpack(pack({"weight": weight}))
    assert list(loaded) == ["weight"]
    assert torch.equal(loaded["weight"].float(), weight)


@pytest.mark.parametrize("rows, bytes_a_number", [(5_000, 2), (10_000, 1)])
def test_rounded_weights_are_close_and_small(rows, bytes_a_number):
    weight = random_weight(0, rows)
    near = rounded(weight).float()
    assert ((near - weight).abs() <= weight.abs().amax(dim=1, keepdim=True) / 250 + 1e-4).all()
    assert len(pack({"weight": near})) < (bytes_a_number + 0.2) * weight.numel()
