"""`coref-rank distill`: a teacher labels plain text for a student to train on."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import srsly
import typer
from spacy.language import Language
from spacy.tokens import DocBin
from tqdm import tqdm

from ..errors import CorefError
from ..files import replacing
from ..training.distill import label, passages, shards
from . import _pipeline
from ._app import command
from ._texts import BadRecord, find_files, read_records

_WORDS_A_SHARD = 20_000
_MANIFEST = "manifest.json"


@command
def distill(
    teacher: str = typer.Argument(..., help="A pipeline's name or path."),
    sources: list[Path] = typer.Argument(..., help="Text or JSON Lines files, or folders of them."),
    output: Path = typer.Option(..., "--output", "-o", help="The folder for the labelled text."),
    words: int = typer.Option(0, min=0, help="Stop after about this many words; 0 for all."),
    passage_words: int = typer.Option(500, min=20, help="Cut texts into passages of this size."),
    strip: str | None = typer.Option(None, help="Remove what matches this regular expression."),
    field: str = typer.Option("text", help="The field of JSON Lines that holds the text."),
    worker: int = typer.Option(0, min=0, help="Which of --workers this is, from 0."),
    workers: int = typer.Option(1, min=1, help="How many commands share the work."),
    gpu_id: int = typer.Option(-1, "--gpu-id", "-g", help="The GPU to use, or -1 for the CPU."),
) -> None:
    """Label text with a teacher's mention and antecedent probabilities. Run it again to resume."""
    if worker >= workers:
        raise CorefError("--worker must be less than --workers.")
    try:
        unwanted = re.compile(strip or "(?!)")
    except re.error as error:
        raise CorefError(f"--strip is not a regular expression: {error}") from error
    texts = (unwanted.sub("", text) for text in _read_texts(sources, field))
    planned = list(shards((passages(text, passage_words) for text in texts), words=_WORDS_A_SHARD))
    if not planned:
        raise CorefError("There is no text to label.")
    nlp = _pipeline.load_pipeline(teacher, gpu_id=gpu_id)
    _claim(output, nlp, planned)
    wanted = planned[: -(-words // _WORDS_A_SHARD)] if words else planned
    own = {output / f"{n:05}.spacy": wanted[n] for n in range(worker, len(wanted), workers)}
    left = [path for path in own if not path.exists()]
    resolver = _pipeline.get_resolver(nlp)
    with nlp.select_pipes(disable=resolver.name):
        for path in tqdm(left, total=len(own), initial=len(own) - len(left), unit="shard"):
            docs = list(nlp.pipe(own[path]))
            labelled = (
                label(doc, *ranked) for doc, ranked in zip(docs, resolver.rank(docs), strict=True)
            )
            with replacing(path) as scratch:
                DocBin(["SENT_START"], docs=labelled).to_disk(scratch)
    typer.echo(f"{output}: labelled {len(left)} shards; {len(own) - len(left)} were done before.")


def _read_texts(sources: list[Path], field: str) -> Iterator[str]:
    files, passed_over = find_files(sources)
    if passed_over:
        typer.echo(f"Passed over {len(passed_over)} files that are not text.", err=True)
    for file in files:
        for record in read_records(file, None, field):
            if isinstance(record, BadRecord):
                raise CorefError(f"{record.place}: {record.cause}")
            yield record.text


def _claim(output: Path, nlp: Language, planned: list[list[str]]) -> None:
    """Resume only the same work, or old shards would pass for new ones."""
    manifest = {
        "teacher": zlib.crc32(_pipeline.get_resolver(nlp).to_bytes()),
        "text": zlib.crc32(srsly.json_dumps(planned).encode()),
    }
    path = output / _MANIFEST
    if path.exists() and srsly.read_json(path) != manifest:
        raise CorefError(
            f"{output} has another teacher's labels, or other text. Name a new folder."
        )
    with replacing(path) as scratch:
        srsly.write_json(scratch, manifest)
