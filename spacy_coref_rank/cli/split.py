"""`coref-rank split`: a corpus that comes in one piece, as DocBins to train, select and test on."""

from contextlib import ExitStack
from pathlib import Path

import typer
from spacy.vocab import Vocab

from ..corpora import read_corpus, write_corpus
from ..errors import CorefError
from ..files import replacing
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
    paths = {name: out_dir / f"{name}.spacy" for name in parts}
    if any(path.resolve().is_relative_to(source.resolve()) for path in paths.values()):
        raise CorefError(f"The splits would overwrite or join {source}. Name another folder.")
    if not test and paths["test"].exists():
        raise CorefError(f"{paths['test']} may overlap the new splits. Remove it, or give --test.")
    with ExitStack() as outputs:  # All the splits appear, or none.
        for name, part in parts.items():
            if part:
                write_corpus(part, outputs.enter_context(replacing(paths[name])))
                typer.echo(f"{paths[name]}: {len(part)} documents, {sum(map(len, part)):,} words")
