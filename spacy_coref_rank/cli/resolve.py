"""`coref-rank resolve`: run a pipeline over texts."""

import gzip
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import typer
from tqdm import tqdm

from ..document.links import drop_weak_links
from ..errors import CorefError
from ..files import replacing
from ._app import command
from ._pipeline import get_resolver, load_pipeline
from ._results import Formatter, OutputFormat, Results, format_for
from ._terminal import printable
from ._texts import STDIN, BadRecord, InputFormat, Record, checked, find_files, read_records

# Batches pay only on a GPU. Without them, each text comes out before the next is read.
_GPU_BATCH_SIZE = 64


@command
def resolve(
    paths: list[Path] = typer.Argument(
        None, help="Text files, JSON Lines files or folders. Default: standard input."
    ),
    text: list[str] = typer.Option(None, "--text", "-t", help="A text to resolve. Repeatable."),
    output: Path | None = typer.Option(None, "--output", "-o", help="Default: standard output."),
    output_format: OutputFormat | None = typer.Option(
        None, "--format", "-f", help="Default: by the ending of --output, or else highlight."
    ),
    input_format: InputFormat | None = typer.Option(None, help="Default: by each file's ending."),
    field: str = typer.Option("text", help="The JSON Lines field that holds the text."),
    model: str = typer.Option("blank:en", "--model", "-m", help="A spaCy pipeline or its folder."),
    greedyness: float | None = typer.Option(None, min=0, max=1, help="Higher makes more links."),
    singletons: bool | None = typer.Option(None, help="Keep entities that are mentioned once."),
    min_confidence: float = typer.Option(0.0, min=0, max=1, help="Drop less probable links."),
    descriptions: bool = typer.Option(False, help='In resolved text, replace "the firm" too.'),
    processes: int = typer.Option(1, min=1, help="How many processes run the pipeline."),
    gpu_id: int = typer.Option(-1, help="The GPU to use, or -1 for the CPU."),
    progress: bool | None = typer.Option(None, help="Default: when standard error is a terminal."),
) -> None:
    """Find what refers to what in texts, files, folders or standard input."""
    output_format = output_format or format_for(output)
    if output_format is None:
        raise CorefError(f"The ending of {output} names no format. Choose one with --format.")
    if gpu_id >= 0 and processes > 1:
        raise CorefError("A GPU takes one process. Leave out --processes or --gpu-id.")
    files = _input_files(paths or ([] if text else [STDIN]), output)
    nlp = load_pipeline(model, gpu_id=gpu_id, greedyness=greedyness, singletons=singletons)
    resolver = get_resolver(nlp)
    resolver.ensure_weights()  # here, or each process would fail with a traceback
    terminal = output is None and sys.stdout.isatty()
    colour = terminal and not os.environ.get("NO_COLOR")
    formatter = Formatter(resolver.prefix, descriptions, terminal, colour)

    tally = _Tally()
    records = chain(
        (checked(Record(words, "", {}), "--text") for words in text or ()),
        chain.from_iterable(read_records(file, input_format, field) for file in files),
    )
    results: Results = nlp.pipe(
        ((record.text, record) for record in tally.good_records(records)),
        as_tuples=True,
        n_process=processes,
        batch_size=_GPU_BATCH_SIZE if gpu_id >= 0 else 1,
    )
    if min_confidence:
        results = _without_weak_links(results, min_confidence, resolver.singletons)
    if progress is None:
        progress = sys.stderr.isatty() and not terminal
    with _destination(output) as stream, tqdm(results, unit=" texts", disable=not progress) as bar:
        for piece in formatter.write(bar, output_format):
            stream.write(piece.encode("utf-8", "backslashreplace"))
            stream.flush()
        if tally.bad and not tally.good:
            raise CorefError("No text could be read.")
    if tally.bad:
        raise CorefError(f"Resolved {tally.good} of {tally.good + tally.bad} texts.")


class _Tally:
    """Counts records, and reports each bad one as it comes."""

    def __init__(self) -> None:
        self.good = self.bad = 0

    def good_records(self, records: Iterable[Record | BadRecord]) -> Iterator[Record]:
        for record in records:
            if isinstance(record, BadRecord):
                self.bad += 1
                tqdm.write(printable(f"{record.place}: {record.cause}"), file=sys.stderr)
            else:
                self.good += 1
                yield record


def _input_files(paths: list[Path], output: Path | None) -> list[Path]:
    if paths == [STDIN] and sys.stdin.isatty():
        typer.echo("Reading standard input; end it with Ctrl-D.", err=True)
    files, passed_over = find_files(paths)
    if output is not None and output.resolve() in map(Path.resolve, files):
        raise CorefError(f"{output} is also an input. Write the output somewhere else.")
    if passed_over:
        notice = f"Files left out for their ending: {len(passed_over)}, such as {passed_over[0]}"
        typer.echo(printable(notice), err=True)
    return files


def _without_weak_links(results: Results, min_confidence: float, singletons: bool) -> Results:
    for doc, record in results:
        drop_weak_links(doc, min_confidence, singletons=singletons)
        yield doc, record


@contextmanager
def _destination(output: Path | None) -> Iterator[BinaryIO | gzip.GzipFile]:
    if output is None:
        yield sys.stdout.buffer
    elif output.exists() and not output.is_file():
        raise CorefError(f"--output takes a file, and {output} is not one.")
    else:
        with replacing(output) as scratch:
            is_gzip = output.suffix.lower() == ".gz"
            with gzip.open(scratch, "wb") if is_gzip else scratch.open("wb") as stream:
                yield stream
