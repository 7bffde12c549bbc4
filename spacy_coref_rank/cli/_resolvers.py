"""Loading the resolvers of many pipelines that share one parser, and reporting on them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import typer
from spacy.language import Language
from spacy.util import load_config, load_meta

from ..errors import CorefError
from ..evaluation.tables import Table, as_text
from ..files import replacing
from . import _pipeline

PARSER = typer.Option("en_core_web_md", help="The pipeline whose parse and vectors they share.")
OUTPUT = typer.Option(None, "--output", "-o", help="Write the results to this JSON file.")


def named(argument: str) -> tuple[str, Path]:
    """From NAME=FOLDER, or from a FOLDER, which then is its own name."""
    name, _, folder = argument.partition("=")
    if not (Path(folder or name) / "config.cfg").is_file():
        raise CorefError(f"{folder or name} is not the folder of a saved pipeline.")
    return name, Path(folder or name)


def load_resolver(folder: Path, parser: Language) -> Any:
    """Without the pipeline's other components and vocabulary, which are most of its size."""
    components = load_config(folder / "config.cfg")["components"]
    others = [name for name, block in components.items() if block["factory"] != _pipeline.FACTORY]
    if len(others) == len(components):
        raise CorefError(f"{folder} has no {_pipeline.FACTORY}.")
    vectors = load_meta(folder / "meta.json")["vectors"]
    if vectors["width"] and (vectors["vectors"], vectors["width"]) != parser.vocab.vectors.shape:
        raise CorefError(f"{folder} has other word vectors than --parser has.")
    excluded = [*others, "vocab", "tokenizer"]
    return _pipeline.get_resolver(_pipeline.load(str(folder), vocab=parser.vocab, exclude=excluded))


def report(results: dict[str, Any], tables: Iterable[Table], output: Path | None) -> None:
    typer.echo(as_text(table for table in tables if table.rows))
    if output:
        with replacing(output) as scratch:
            scratch.write_text(json.dumps(results) + "\n", encoding="utf-8")
