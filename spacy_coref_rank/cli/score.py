"""`coref-rank score`: one file's clusters against another's."""

import json
from pathlib import Path

import typer

from ..corpora import Format, Report, read_records
from ..corpora.record import Record
from ..evaluation import metrics, tables
from ..evaluation.matching import match_documents
from ._app import command
from ._losses import print_losses


@command
def score(
    key: Path = typer.Argument(..., help="The gold clusters: a corpus file or folder."),
    response: Path = typer.Argument(..., help="The predicted clusters, for the same documents."),
    singletons: bool = typer.Option(True, help="Count clusters of one mention."),
    file_format: Format | None = typer.Option(
        None, "--format", case_sensitive=False, help="Both files' format, if names do not say."
    ),
    as_json: bool = typer.Option(False, "--json", help="Print JSON, with scores as fractions."),
) -> None:
    """Score predicted clusters against gold ones, as the CoNLL reference scorer does."""
    sides = _read(key, file_format, predicted=False), _read(response, file_format, predicted=True)
    counts = metrics.total(
        metrics.count(*clusters, singletons=singletons) for clusters in match_documents(*sides)
    )
    results = {name: found._asdict() for name, found in metrics.scores(counts).items()}
    typer.echo(json.dumps(results) if as_json else tables.as_text([tables.metrics(results)]))


def _read(path: Path, file_format: Format | None, *, predicted: bool) -> list[Record]:
    report = Report()
    records = list(read_records(path, format=file_format, report=report, predicted=predicted))
    print_losses(str(path), report)
    return records
