"""`coref-rank parse`: a corpus parsed once, for the systems that need a parse."""

from pathlib import Path

import typer

from ..corpora import read_corpus, write_corpus
from ..evaluation.prediction import predict
from . import _pipeline
from ._app import command


@command
def parse(
    corpus: Path = typer.Argument(..., help="A corpus file or folder."),
    output: Path = typer.Argument(..., help="The .spacy file to write."),
    parser: str = typer.Option("en_core_web_md", help="The pipeline that tags and parses."),
) -> None:
    """Parse a corpus's raw text, keeping its clusters, and report the rule mentions' recall."""
    from ..systems.corpus import count_found, move_labels

    nlp = _pipeline.load(parser)
    examples = predict(nlp, list(read_corpus(corpus, nlp.vocab)))
    counts = count_found(examples)
    write_corpus(map(move_labels, examples), output, format="spacy")
    recall = counts["found"] / max(1, counts["gold"])
    typer.echo(
        f"{output}: {len(examples)} documents. The rules propose {counts['proposed']:,} mentions,"
        f" and find {recall:.1%} of the {counts['gold']:,} gold ones."
    )
