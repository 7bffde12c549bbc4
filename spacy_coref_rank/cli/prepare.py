"""`coref-rank prepare`: a public corpus, in its upstream layout, as DocBins."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from enum import Enum
from functools import partial
from pathlib import Path

import typer
from spacy.tokens import Doc

from ..corpora import Report, everyday, gap, gum, litbank, ontonotes, write_corpus
from ..errors import CorefError
from ..files import replacing
from ._app import command

SplitReader = Callable[[Path, str, Report], Iterator[Doc]]


class Corpus(str, Enum):
    gum = "gum"
    litbank = "litbank"
    gap = "gap"
    ontonotes = "ontonotes"
    everyday = "everyday"
    genres = "genres"


@command
def prepare(
    corpus: Corpus = typer.Argument(..., case_sensitive=False, help="Which corpus this is."),
    source: Path = typer.Argument(..., help="A copy of the corpus's repository."),
    out_dir: Path = typer.Argument(..., help="Where to write train.spacy and the other splits."),
    non_commercial: bool = typer.Option(
        False, "--non-commercial", help="gum: train on its non-commercial genres too."
    ),
    fold: int = typer.Option(0, min=0, help="litbank: which of its ten folds."),
    folds: Path | None = typer.Option(
        None, help="litbank: the folder of folds, if not SOURCE/splits."
    ),
) -> None:
    """Turn GUM, LitBank, GAP, OntoNotes or the model-labelled texts into DocBins."""
    if not source.is_dir():
        raise CorefError(f"{source}: no such folder")
    readers: dict[Corpus, SplitReader] = {
        Corpus.gum: partial(gum.read_split, non_commercial=non_commercial),
        Corpus.litbank: partial(litbank.read_split, folds=folds, fold=fold),
        Corpus.gap: gap.read_split,
        Corpus.everyday: everyday.read_split,
        Corpus.genres: everyday.read_split,
        Corpus.ontonotes: ontonotes.read_split,
    }
    splits = ["train"] if corpus is Corpus.genres else ["train", "dev", "test"]
    reports = {out_dir / f"{split}.spacy": Report() for split in splits}
    with ExitStack() as outputs:  # All the splits appear, or none.
        for path, report in reports.items():
            docs = _counted(readers[corpus](source, path.stem, report), report)
            write_corpus(docs, outputs.enter_context(replacing(path)))
    for path, report in reports.items():
        typer.echo(f"{path}: {report}")


def _counted(docs: Iterator[Doc], report: Report) -> Iterator[Doc]:
    for doc in docs:
        report.add(doc)
        yield doc
