"""`coref-rank convert`: a corpus from one file format to another."""

from pathlib import Path

import spacy
import typer

from ..corpora import Format, Report, read_corpus, write_corpus
from ..errors import CorefError
from ._app import command


@command
def convert(
    source: Path = typer.Argument(..., metavar="INPUT", help="A corpus file, or a folder tree."),
    output: Path = typer.Argument(
        ..., help="The file to write: .spacy, .conll, .conllu or .jsonlines."
    ),
    input_format: Format | None = typer.Option(
        None, "--from", case_sensitive=False, help="The input's format, if its name does not say."
    ),
    output_format: Format | None = typer.Option(
        None, "--to", case_sensitive=False, help="The output's format, if its name does not say."
    ),
    lang: str = typer.Option("en", help="The corpus's language, as a spaCy language code."),
) -> None:
    """Convert a corpus between CoNLL-2012, CoNLL-U, jsonlines and DocBin."""
    if output.is_file() and output.resolve().is_relative_to(source.resolve()):
        raise CorefError(f"{output} would be read as input; write to another place")
    try:
        language = spacy.util.get_lang_class(lang.lower())
    except ImportError as error:
        raise CorefError(f"spaCy has no language {lang!r}; --lang xx suits any") from error
    # Not `spacy.blank`: the words are given, and some tokenizers need further packages.
    vocab = spacy.vocab.create_vocab(language.lang, language.Defaults)
    report = Report()
    docs = read_corpus(source, vocab, format=input_format, report=report)
    write_corpus(docs, output, format=output_format, report=report, store_user_data=True)
    typer.echo(f"{output}: {report}")
