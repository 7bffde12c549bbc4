"""A pretrained transformer as a Thinc layer that, like any tok2vec, gives a vector a token."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import cached_property, partial
from importlib.util import find_spec
from itertools import chain
from typing import Any, Literal, cast

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ..errors import CorefError
from .bert import Bert, BertShape
from .int8 import Int8Layers, export_layer
from .pretrained import read_pretrained
from .shim import Spec, TorchShim
from .windows import MAX_WORD_PIECES, Window, Windower
from .words import Words

_PIECES_A_BATCH = {"cpu": 1024, "gpu": 32768}
# oneDNN compiles and keeps a kernel for every matrix shape, so training rounds its shapes up.
_SHAPE_STEP = 64
_WINDOWS_A_ROUND = 48
# Shows quantization which channels are large. They are the same ones for any text.
_SAMPLE = 'In 1998 , Ana Berg told the firm : " I sold it . " They were not happy with her .'


def build_transformer(
    name: str,
    *,
    layers: int | None = None,
    window: int = 320,
    overlap: int = 32,
    frozen_layers: int = 0,
    rate_scale: float = 1.0,
    precision: Literal["fast", "half", "full"] = "fast",
) -> Model[list[Doc], list[Floats2d]]:
    """A BERT or RoBERTa encoder. Only `initialize` reads `name`; saved models hold it all.

    layers: Keep only this many of the lowest layers.
    window, overlap: Word pieces in a window, and how many of them are left context.
    frozen_layers: Do not train this many of the lowest layers.
    rate_scale: The encoder's learning rate, as a multiple of the optimizer's.
    precision: Of prediction. "fast" is 8 bits on a CPU and 16 on a GPU, "half" is 16 bits where
        the device has them, and "full" is 32.
    """
    if window < overlap + 2 * MAX_WORD_PIECES:
        raise CorefError(f"window must exceed overlap by at least {2 * MAX_WORD_PIECES}.")
    shim = TransformerShim(partial(_build, frozen_layers), optimizer="adamw", rate_scale=rate_scale)
    shim.cfg.update(name=name, layers=layers, window=window, overlap=overlap, precision=precision)
    return Model(
        "coref_transformer",
        _forward,
        init=_init,
        dims={"nO": None},
        attrs={"dropout_rate": 0.0, "reads_words": True},
        shims=[shim],
    )


def _build(frozen_layers: int, spec: Spec) -> Bert:
    bert = Bert(BertShape(**spec["shape"]))
    bert.freeze(frozen_layers)
    return bert


class TransformerShim(TorchShim):
    @cached_property
    def windower(self) -> Windower:
        size = min(self.cfg["window"], self.module.shape.positions)
        return Windower(self.spec["tokenizer"], size=size, overlap=self.cfg["overlap"])

    @cached_property
    def int8_layers(self) -> Int8Layers:
        sample = self.windower(Words(Doc(Vocab(), _SAMPLE.split())))[0]
        return Int8Layers(self.module, self.spec["layer_graph"], self._embed(sample))

    def create(self, spec: Spec, weights: dict[str, Tensor] | None = None) -> None:
        super().create(spec, weights)
        self.__dict__ = self.__getstate__()

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(optimizer)
        self.__dict__.pop("int8_layers", None)

    def __getstate__(self) -> dict[str, Any]:
        derived = ("windower", "int8_layers")
        return {name: value for name, value in self.__dict__.items() if name not in derived}

    def encode(self, windows: list[Window], is_train: bool) -> Iterator[Tensor]:
        """The word vectors of each window: [words, width]"""
        device = self.device.type
        if is_train:
            with torch.autocast(device, torch.bfloat16, enabled=has_bfloat16(device)):
                vectors = self._run_torch(windows, step=_SHAPE_STEP)
            yield from vectors
        elif device == "cpu" and self.cfg["precision"] == "fast":
            for batch in minibatch(windows, _WINDOWS_A_ROUND):
                yield from self._run_int8(batch)
        else:
            size = _PIECES_A_BATCH["cpu" if device == "cpu" else "gpu"]
            half = self.cfg["precision"] != "full" and (device != "cpu" or has_bfloat16(device))
            for batch in minibatch_by_words(windows, size, get_length=lambda w: len(w.pieces)):
                with torch.no_grad(), torch.autocast(device, enabled=half):
                    vectors = self._run_torch(batch, step=_SHAPE_STEP)
                yield from vectors

    def _run_torch(self, windows: list[Window], step: int = 1) -> list[Tensor]:
        lengths = [len(window.pieces) for window in windows]
        filler = np.zeros(-sum(lengths) % step, dtype=np.int64)
        pieces = np.concatenate([*(window.pieces for window in windows), filler])
        shapes = np.concatenate([*(window.shapes for window in windows), filler])
        lengths += [len(filler)] if len(filler) else []
        inputs = (torch.as_tensor(array, device=self.device) for array in (pieces, shapes))
        states = self.module(*inputs, lengths).float().split(lengths)
        return [_pool(*pair) for pair in zip(states, windows, strict=False)]

    def _run_int8(self, windows: list[Window]) -> list[Tensor]:
        # Torch runs before and after the pool, not in it, or each thread would start its own.
        embedded = [self._embed(window).numpy() for window in windows]
        threads = min(torch.get_num_threads(), len(windows))
        if threads == 1:
            states = list(map(self.int8_layers, embedded))
        else:
            with ThreadPoolExecutor(threads) as pool:
                states = list(pool.map(self.int8_layers, embedded))
        return list(map(_pool, map(torch.from_numpy, states), windows))

    @torch.no_grad()
    def _embed(self, window: Window) -> Tensor:
        pieces, shapes = torch.from_numpy(window.pieces), torch.from_numpy(window.shapes)
        return self.module.embeddings(pieces, torch.arange(len(pieces)), shapes)


def _pool(states: Tensor, window: Window) -> Tensor:
    """A word is the mean of its first and last piece: [pieces, width] -> [words, width]"""
    first, last = torch.as_tensor(window.word_edges, device=states.device).T
    return (states.index_select(0, first) + states.index_select(0, last)) / 2


def has_bfloat16(device: str) -> bool:
    """Emulated, it would be slower than 32 bits."""
    if device == "cpu":
        # Older torch cannot tell, and trains in 32 bits.
        capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
        return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
    return device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def require_train_extra(purpose: str) -> None:
    needed = ("huggingface_hub", "onnx", "onnxscript")
    if missing := [name for name in needed if not find_spec(name)]:
        raise CorefError(f"{purpose} needs spacy_coref_rank[train]: no {', '.join(missing)}.")


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    require_train_extra("Training afresh")
    shim = cast(TransformerShim, model.shims[0])
    shape, weights, tokenizer = read_pretrained(shim.cfg["name"], shim.cfg["layers"])
    spec = {"name": shim.cfg["name"], "shape": asdict(shape), "tokenizer": tokenizer}
    shim.create(spec | {"layer_graph": export_layer(shape)}, weights)
    model.set_dim("nO", shape.width)


def _forward(
    model: Model, texts: Sequence[Doc | Words], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    shim = cast(TransformerShim, model.shims[0])
    shim.set_training(is_train, model.attrs["dropout_rate"])
    words = [text if isinstance(text, Words) else Words(text) for text in texts]
    windows = [shim.windower(each) for each in words]
    encoded = shim.encode(list(chain.from_iterable(windows)), is_train)
    outputs = []
    for doc_words, doc_windows in zip(words, windows, strict=True):
        vectors = torch.zeros(len(doc_words.doc), model.get_dim("nO"), device=shim.device)
        tokens = torch.as_tensor(doc_words.tokens, device=shim.device)
        for window_tokens in tokens.split([len(window.word_edges) for window in doc_windows]):
            vectors.index_copy_(0, window_tokens, next(encoded))
        outputs.append(vectors)

    def backprop(d_outputs: list[Floats2d]) -> list[Doc]:
        pairs = [pair for pair in zip(outputs, d_outputs, strict=True) if pair[0].requires_grad]
        gradients = [xp2torch(gradient, device=shim.device) for _, gradient in pairs]
        torch.autograd.backward([output for output, _ in pairs], gradients)
        return []

    return [cast(Floats2d, torch2xp(output, ops=model.ops)) for output in outputs], backprop
