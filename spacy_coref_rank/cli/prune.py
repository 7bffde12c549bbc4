"""`coref-rank prune`: a faster encoder from a trained one."""

from pathlib import Path

import typer
from spacy.tokens import Doc

from ..corpora import read_corpus
from ..errors import CorefError
from ..files import replacing_pipeline
from ..model.shim import find_shims
from ..model.transformer import TransformerShim
from ..training.prune import narrow_encoder
from . import _pipeline
from ._app import command


@command
def prune(
    pipeline: str = typer.Argument(..., help="A pipeline's name or path."),
    corpus: Path = typer.Argument(..., help="Training documents; only their text is read."),
    output: Path = typer.Argument(..., help="The folder to save the pruned pipeline in."),
    units: int = typer.Option(..., min=1, help="Feed-forward units to keep in each layer."),
    words: int = typer.Option(30_000, min=1, help="Read about this many words of the corpus."),
) -> None:
    """Narrow the encoder's feed-forward layers. Train or calibrate the result."""
    nlp = _pipeline.load_pipeline(pipeline)
    resolver = _pipeline.get_resolver(nlp)
    resolver.ensure_weights()
    encoders = find_shims(resolver.model, TransformerShim)
    if not encoders:
        raise CorefError("Only a spacy_coref_rank.Transformer.v1 encoder can be pruned.")
    with replacing_pipeline(output) as scratch:
        narrow_encoder(encoders[0], _sample(list(read_corpus(corpus, nlp.vocab)), words), units)
        nlp.to_disk(scratch)
    typer.echo(f"Saved {output}, with {units} units a layer.")


def _sample(docs: list[Doc], words: int) -> list[Doc]:
    """Evenly spaced, since a corpus is often in order of genre."""
    return docs[:: max(1, sum(map(len, docs)) // words)]
