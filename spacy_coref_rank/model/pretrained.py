"""Reading a pretrained encoder from the Hugging Face Hub or a folder, to start training from."""

from pathlib import Path
from typing import NamedTuple

import safetensors.torch
import srsly
import torch
from torch import Tensor

from ..errors import CorefError
from .bert import BertShape
from .lexicon import Shape

_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
_LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attended": "attention.output.dense",
    "attended_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


class Pretrained(NamedTuple):
    shape: BertShape
    weights: dict[str, Tensor]
    tokenizer_json: str


def read_pretrained(name: str, layers: int | None) -> Pretrained:
    """Read the encoder `name`, keeping its lowest `layers` layers, or all."""
    config = srsly.read_json(_fetch(name, "config.json"))
    family = config.get("model_type")
    if (
        family not in _FAMILIES
        or config.get("hidden_act") != "gelu"
        or config.get("position_embedding_type", "absolute") != "absolute"
    ):
        raise CorefError(
            f"{name} is not a standard encoder of one of these types: {', '.join(_FAMILIES)}."
            " To use it, add a spacy-transformers component and make the encoder its listener."
        )
    source = {
        _modern_name(key, family): tensor.float()
        for key, tensor in safetensors.torch.load_file(_fetch(name, "model.safetensors")).items()
    }
    # RoBERTa and its kin number positions from just after the padding id.
    first_position = 0 if family == "bert" else config["pad_token_id"] + 1
    positions = source["embeddings.position_embeddings.weight"][first_position:]
    pieces = source["embeddings.word_embeddings.weight"]
    shape = BertShape(
        vocabulary=len(pieces),
        positions=len(positions),
        layers=min(layers or config["num_hidden_layers"], config["num_hidden_layers"]),
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        feed_forward=config["intermediate_size"],
        norm_epsilon=config["layer_norm_eps"],
    )
    weights = {
        "embeddings.pieces": pieces,
        "embeddings.positions": positions + source["embeddings.token_type_embeddings.weight"][0],
        "embeddings.shapes": torch.zeros(len(Shape), shape.width),
    }
    parts = {"embeddings.norm": "embeddings.LayerNorm"} | {
        f"layers.{layer}.{ours}": f"encoder.layer.{layer}.{theirs}"
        for layer in range(shape.layers)
        for ours, theirs in _LAYER_PARTS.items()
    }
    for ours, theirs in parts.items():
        weights |= {f"{ours}.{kind}": source[f"{theirs}.{kind}"] for kind in ("weight", "bias")}
    return Pretrained(shape, weights, _fetch(name, "tokenizer.json").read_text(encoding="utf-8"))


def _modern_name(key: str, family: str) -> str:
    """Checkpoints saved with a task head have a prefix, and old ones say gamma and beta."""
    key = key.removeprefix("bert." if family == "bert" else "roberta.")
    return key.replace(".gamma", ".weight").replace(".beta", ".bias")


def _fetch(name: str, file: str) -> Path:
    if Path(name).is_dir():
        return Path(name) / file
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(name, file))
