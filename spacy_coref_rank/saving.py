"""The saved form of the pipe: its settings in `cfg` and its Thinc model in `model`."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import srsly
from spacy import util
from thinc.api import Model

from .errors import CorefError
from .files import replacing
from .model.shim import find_shims
from .model.transformer import TransformerShim

FORMAT_VERSION = 1
PARTS = ("cfg", "model")
SHIPPED = Path(__file__).parent / "weights"


def dump(model: Model, cfg: Mapping[str, Any]) -> dict[str, bytes]:
    weights = model.to_bytes()
    header = {"format_version": FORMAT_VERSION, "checksum": zlib.crc32(weights)}
    return {"cfg": srsly.json_dumps({**header, **cfg}, indent=2).encode(), "model": weights}


def write_folder(folder: Path, parts: Mapping[str, bytes]) -> None:
    for name, part in parts.items():
        with replacing(folder / name) as scratch:
            scratch.write_bytes(part)


def read_folder(folder: Path) -> dict[str, bytes]:
    return {part: (folder / part).read_bytes() for part in PARTS if (folder / part).is_file()}


def read_bytes(data: bytes) -> dict[str, bytes]:
    try:
        return srsly.msgpack_loads(data)
    except ValueError as error:
        raise CorefError("The data is not a saved coref_ranker, or is truncated.") from error


def load_start(model: Model, source: str, lang: str) -> dict[str, Any]:
    """Load "shipped", or the resolver of a saved pipeline, into a model made by another config."""
    if source == "shipped" and lang != "en":
        raise CorefError(
            f"The shipped weights are English, and this pipeline's language is {lang!r}. To train"
            " a resolver for it, see 'Other languages' in docs/training.md."
        )
    folder = SHIPPED if source == "shipped" else _resolver_folder(source)
    cfg = load(model, read_folder(folder), "the shipped model" if source == "shipped" else folder)
    for shim in find_shims(model, TransformerShim):
        if shim.spec["name"] != shim.cfg["name"]:
            raise CorefError(
                f"The config's encoder is {shim.cfg['name']}, but the weights to start from"
                f" ({source}) are of {shim.spec['name']}. Name that encoder, or train afresh."
            )
    return cfg


def _resolver_folder(pipeline: str) -> Path:
    root = util.get_package_path(pipeline) if util.is_package(pipeline) else Path(pipeline)
    for config in sorted([*root.glob("config.cfg"), *root.glob("*-*/config.cfg")]):
        for name, block in util.load_config(config)["components"].items():
            if block.get("factory") == "coref_ranker":
                return config.parent / name
    raise CorefError(f"{pipeline} is not a saved pipeline with a coref_ranker.")


def load(model: Model, parts: Mapping[str, bytes], source: object) -> dict[str, Any]:
    """Put saved weights in `model`, and return the settings saved with them."""
    try:
        cfg = srsly.json_loads(parts["cfg"])
        version, weights = cfg.pop("format_version"), parts["model"]
    except (KeyError, ValueError, TypeError, AttributeError) as error:
        raise CorefError(f"{source} is not a saved coref_ranker, or is incomplete.") from error
    if version != FORMAT_VERSION:
        raise CorefError(
            f"{source} has format version {version}, and this release of spacy_coref_rank reads"
            f" version {FORMAT_VERSION}. Upgrade spacy_coref_rank."
        )
    if cfg.pop("checksum", None) != zlib.crc32(weights):
        raise CorefError(f"The weights of {source} are truncated, damaged or another model's.")
    try:
        model.from_bytes(weights)
    except (RuntimeError, ValueError, KeyError, IndexError) as error:
        raise CorefError(
            f"The weights of {source} do not fit the model in this pipe's config. Use the config"
            f" that they were trained with, or train this one with `spacy train`.\n{error}"
        ) from error
    return cfg
