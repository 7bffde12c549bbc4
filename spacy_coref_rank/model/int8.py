"""The fast path on CPUs: the encoder's torch layers, run by ONNX Runtime with 8-bit products.

One layer is exported, without weights, when a model is created. The weights are quantized from the
torch module whenever they have changed, so they are stored once and cannot fall out of step.
"""

import logging
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from .bert import Attention, Bert, BertShape, Layer

# Without VNNI, x86 CPUs add pairs of products in 16 bits, which saturate if both factors use all
# 8 bits. With 7-bit weights they cannot: 2 * 255 * 63 < 2 ** 15.
WEIGHT_LIMIT = 63
_TELEMETRY_SWITCH = "ORT_DISABLE_TELEMETRY"
_STARTING = threading.Lock()


class Int8Linear(nn.Module):
    """Stands in for `nn.Linear`. The runtime gives a call's inputs one scale, so a few large
    values would leave no precision for the rest: subclasses even the inputs out first."""

    weight: Tensor  # [inputs, outputs]
    scale: Tensor  # [outputs]
    bias: Tensor  # [outputs]

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        scale = weight.abs().amax(dim=1).clamp(min=1e-12) / WEIGHT_LIMIT
        rounded = (weight / scale[:, None]).round_().to(torch.int8)
        self.register_buffer("weight", rounded.T.contiguous())
        self.register_buffer("scale", scale)
        self.register_buffer("bias", bias.detach())

    def multiply(self, inputs: Tensor, bias: Tensor | None) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.weight, self.scale, None, bias),
            dtype=inputs.dtype,
            shape=(inputs.shape[0], len(self.bias)),
            version=1,
        )


class EvenChannels(Int8Linear):
    """For states, where the same few channels are always large (SmoothQuant; Xiao et al., 2023)."""

    shrink: Tensor  # [inputs]

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        peaks = sample.abs().amax(dim=0).clamp(min=0.5)
        shrink = (linear.weight.abs().amax(dim=0).clamp(min=1e-4) / peaks).sqrt()
        super().__init__(linear.weight / shrink, linear.bias)
        self.register_buffer("shrink", shrink)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.multiply(inputs * self.shrink, self.bias)


class EvenRows(Int8Linear):
    """For GELU's output, where a few pieces are large, and never below -0.2."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__(linear.weight, linear.bias)

    def forward(self, inputs: Tensor) -> Tensor:
        peaks = inputs.amax(dim=1, keepdim=True).clamp(min=1.0)
        return self.multiply(inputs * (1 / peaks), None) * peaks + self.bias


class FusedAttention(Attention):
    """The runtime parts and joins the heads faster inside its operator than before and after it."""

    def forward(self, *parts: Tensor) -> Tensor:
        query, key, value = (part[None] for part in parts)
        attended, *_ = torch.onnx.ops.attention(
            query, key, value, q_num_heads=self.heads, kv_num_heads=self.heads
        )
        return attended.squeeze(0)


@torch.no_grad()
def _quantize(layer: Layer, shape: BertShape, sample: Tensor) -> tuple[Layer, Tensor]:
    """An 8-bit copy of a layer, and the original's output for `sample`: [pieces, width]."""
    with torch.device("meta"):
        copy = Layer(shape).eval()
    copy.load_state_dict(layer.state_dict(), assign=True)
    inputs: dict[nn.Module, Tensor] = {}
    linears = {name: part for name, part in copy.named_children() if isinstance(part, nn.Linear)}
    for linear in linears.values():
        linear.register_forward_pre_hook(lambda part, args: inputs.update({part: args[0]}))
    outputs = copy(sample)
    for name, linear in linears.items():
        evened = EvenRows(linear) if name == "narrow" else EvenChannels(linear, inputs[linear])
        setattr(copy, name, evened)
    copy.attend = FusedAttention(shape.heads)
    return copy, outputs


@cache
def export_layer(shape: BertShape) -> bytes:
    """The ONNX graph of a layer, whose weights are named but left out."""
    import onnx

    with torch.random.fork_rng(devices=[]):
        layer, states = Layer(shape), torch.randn(8, shape.width)
        for weight in layer.parameters():
            nn.init.normal_(weight)  # the exporter would merge weights that are equal
    layer, _ = _quantize(layer, shape, states)
    with _quiet_exporter():
        program = torch.onnx.export(
            layer,
            (states,),
            dynamic_shapes=({0: torch.export.Dim("pieces")},),
            opset_version=23,
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    for tensor in model.graph.initializer:
        if tensor.name in layer.state_dict():
            onnx.external_data_helper.set_external_data(tensor, location="weights")
            tensor.ClearField("raw_data")
    for node in model.graph.node:
        node.ClearField("metadata_props")  # stack traces, with the trainer's file paths
    return model.SerializeToString()


@contextmanager
def _quiet_exporter() -> Iterator[None]:
    """It warns of its own deprecations, and of every torchvision operator that it lacks."""
    logger = logging.getLogger("torch.onnx")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            yield
    finally:
        logger.setLevel(level)


class Int8Layers:
    """Runs one window a call, so that no other text affects its scales, on the caller's thread."""

    def __init__(self, bert: Bert, graph: bytes, sample: Tensor) -> None:
        """sample: [pieces, width], the embeddings of any short text."""
        self._sessions = []
        for layer in bert.layers:
            assert isinstance(layer, Layer)
            quantized, sample = _quantize(layer, bert.shape, sample)
            with _no_telemetry():
                self._sessions.append(_session(graph, quantized.state_dict()))

    def __call__(self, states: np.ndarray) -> np.ndarray:
        """[pieces, width] -> [pieces, width]"""
        for session in self._sessions:
            (states,) = session.run(None, {"states": states})
        return states


@contextmanager
def _no_telemetry() -> Iterator[None]:
    """ONNX Runtime reports to Microsoft unless this is set as it starts, which it does once."""
    with _STARTING:
        if _TELEMETRY_SWITCH in os.environ:
            yield
            return
        os.environ[_TELEMETRY_SWITCH] = "1"
        try:
            yield
        finally:
            del os.environ[_TELEMETRY_SWITCH]


def _session(graph: bytes, weights: dict[str, Tensor]) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every window length seen
    options.enable_cpu_mem_arena = False
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(each.numpy()) for each in weights.values()]
    options.add_external_initializers(list(weights), values)  # the session copies them
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # slower than its parts
    )
