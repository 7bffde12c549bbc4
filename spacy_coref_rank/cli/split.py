"""`coref-rank split`: a corpus that comes in one piece, as DocBins to train, select and test on."""

from pathlib import Path

import typer
from spacy.vocab import Vocab

from ..corpora import read_corpus, write_corpus
from ..errors import CorefError
from ._app import command


@command
def split(
    source: Path = typer.Argument(..., help="A corpus file, or a folder tree."),
    out_dir: Path = typer.Argument(..., help="Where to write train.spacy and the other splits."),
    dev: int = typer.Option(..., min=1, help="How many documents to keep for selection."),
    test: int = typer.Option(0, min=0, help="How many documents to keep for testing."),
) -> None:
    """Split a corpus's documents, in their order: train, then dev, then test."""
    docs = list(read_corpus(source, Vocab()))
    train = len(docs) - dev - test
    if train < 1:
        raise CorefError(f"{source} has {len(docs)} documents, which leaves none to train on.")
    parts = {"train": docs[:train], "dev": docs[train : train + dev], "test": docs[train + dev :]}
    for name, part in parts.items():
        if part:
            path = out_dir / f"{name}.spacy"
            write_corpus(part, path)
            typer.echo(f"{path}: {len(part)} documents, {sum(map(len, part)):,} words")
