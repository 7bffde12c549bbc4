"""The fast path on CPUs: the encoder's torch layers, run by ONNX Runtime with 8-bit products.

One layer is exported, without weights, when a model is created. The weights are quantized from the
torch module whenever they have changed, so they are stored once and cannot fall out of step.
"""

import logging
import warnings
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn

from .bert import Bert, BertShape, Layer

# Without VNNI, x86 CPUs add pairs of products in 16 bits, which saturate if both factors use all
# 8 bits. With 7-bit weights they cannot: 2 * 255 * 63 < 2 ** 15.
WEIGHT_LIMIT = 63


class Int8Linear(nn.Module):
    """Stands in for `nn.Linear` in the export. Inputs are scaled anew on each call."""

    weight: Tensor  # [inputs, outputs]
    scale: Tensor  # [outputs]
    bias: Tensor  # [outputs]

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        for name, tensor in _quantize(linear).items():
            self.register_buffer(name, tensor)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.weight, self.scale, None, self.bias),
            dtype=inputs.dtype,
            shape=(inputs.shape[0], len(self.bias)),
            version=1,
        )


def _quantize(linear: nn.Linear) -> dict[str, Tensor]:
    weight = linear.weight.detach()
    scale = weight.abs().amax(dim=1).clamp(min=1e-12) / WEIGHT_LIMIT
    rounded = (weight / scale[:, None]).round_().to(torch.int8)
    return {"weight": rounded.T.contiguous(), "scale": scale, "bias": linear.bias.detach()}


@cache
def export_layer(shape: BertShape) -> bytes:
    """The ONNX graph of a layer, whose weights are named but left out."""
    import onnx

    with torch.random.fork_rng(devices=[]):
        layer = Layer(shape).eval()
        for weight in layer.parameters():
            nn.init.normal_(weight)  # the exporter would merge weights that are equal
    for name, part in layer.named_children():
        if isinstance(part, nn.Linear):
            setattr(layer, name, Int8Linear(part))
    logger = logging.getLogger("torch.onnx")
    level = logger.level
    logger.setLevel(logging.ERROR)  # it warns of every torchvision operator
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            program = torch.onnx.export(
                layer,
                (torch.zeros(8, shape.width),),
                dynamic_shapes=({0: torch.export.Dim("pieces")},),
                opset_version=23,
                dynamo=True,
                verbose=False,
            )
    finally:
        logger.setLevel(level)
    assert program is not None
    model = program.model_proto
    for tensor in model.graph.initializer:
        if tensor.name in layer.state_dict():
            onnx.external_data_helper.set_external_data(tensor, location="weights")
            tensor.ClearField("raw_data")
    for node in model.graph.node:
        node.ClearField("metadata_props")  # stack traces, with the trainer's file paths
    return model.SerializeToString()


class Int8Layers:
    """Runs one window a call, so that no other text affects its scales, on the caller's thread."""

    def __init__(self, bert: Bert, graph: bytes) -> None:
        import onnxruntime

        self._sessions = []
        for layer in bert.layers:
            weights = dict(layer.state_dict())
            for name, part in layer.named_children():
                if isinstance(part, nn.Linear):
                    weights |= {f"{name}.{key}": value for key, value in _quantize(part).items()}
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            options.enable_mem_pattern = False  # a plan is kept for every window length seen
            options.enable_cpu_mem_arena = False
            options.add_external_initializers(
                list(weights),
                values := [
                    onnxruntime.OrtValue.ortvalue_from_numpy(weight.numpy())
                    for weight in weights.values()
                ],
            )
            self._sessions.append(
                onnxruntime.InferenceSession(
                    graph,
                    options,
                    providers=["CPUExecutionProvider"],
                    disabled_optimizers=["SkipLayerNormFusion"],  # slower than its parts
                )
            )
            del values

    def __call__(self, states: np.ndarray) -> np.ndarray:
        """[pieces, width] -> [pieces, width]"""
        for session in self._sessions:
            (states,) = session.run(None, {"states": states})
        return states
