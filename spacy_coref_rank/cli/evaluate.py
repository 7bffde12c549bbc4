"""`coref-rank evaluate`: a pipeline on a corpus, on GAP or on WinoBias."""

import json
from pathlib import Path
from typing import Any

import typer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..corpora import Format, Report, gap, read_corpus
from ..document.annotations import get_info
from ..errors import CorefError
from ..evaluation import tables, winobias
from ..evaluation.analysis import analyze
from ..evaluation.calibration import link_outcomes, summarize_confidence
from ..evaluation.corpus import score_corpus
from ..evaluation.gap import score_gap
from ..evaluation.prediction import predict
from ..files import replacing
from . import _pipeline
from ._app import command
from ._losses import print_losses


@command
def evaluate(
    pipeline: str = typer.Argument(..., help="A pipeline's name or path, or blank:en."),
    corpus: list[Path] = typer.Argument(
        ..., help="Corpus files or folders, GAP's .tsv files, or WinoBias's files or folder."
    ),
    gold_tokens: bool = typer.Option(False, "--gold-tokens", help="Use the corpus's tokens."),
    speakers: bool = typer.Option(False, "--speakers", help="Use the corpus's speakers."),
    singletons: bool = typer.Option(False, "--singletons", help="Predict and score singletons."),
    by_genre: bool = typer.Option(False, "--by-genre", help="Print a row for each genre too."),
    confidence: bool = typer.Option(
        False, "--confidence", help="Print calibration, and precision and recall by threshold."
    ),
    report: Path | None = typer.Option(
        None, help="Write an error analysis to this HTML file, and as JSON beside it."
    ),
    parser: str | None = typer.Option(
        None, help="A pipeline that parses a corpus without a parse, for the report."
    ),
    split: str | None = typer.Option(None, help="The split of a WinoBias folder: dev or test."),
    file_format: Format | None = typer.Option(
        None, "--format", case_sensitive=False, help="The corpus's format, if names do not say."
    ),
    seed: int = typer.Option(0, min=0, help="The seed of the bootstrap intervals."),
    as_json: bool = typer.Option(False, "--json", help="Print JSON, with scores as fractions."),
    output: Path | None = typer.Option(None, "--output", "-o", help="Write the JSON to this file."),
    gpu_id: int = typer.Option(-1, "--gpu-id", "-g", help="The GPU to use, or -1 for the CPU."),
) -> None:
    """Score a pipeline on a corpus: by default from raw text, with no speakers or singletons."""
    skipped = Report()
    winobias_files = winobias.find_files(corpus, split, skipped)
    is_gap = all(path.suffix.lower() == ".tsv" for path in corpus)
    corpus_options = gold_tokens, speakers, singletons, by_genre, confidence, report, file_format
    if (winobias_files or is_gap) and any(corpus_options):
        raise CorefError("GAP and WinoBias take only --split, --seed, --json, --output, --gpu-id.")
    if report and report.suffix.lower() != ".html":
        raise CorefError(f"--report names an HTML file, such as {report.stem or 'report'}.html.")
    if parser and not report:
        raise CorefError("--parser is for the report; add --report.")
    if report:
        # Before the slow part, so that a missing extra does not waste it.
        try:
            from ..evaluation.report import render_report
        except ModuleNotFoundError as error:
            raise CorefError(f"--report needs spacy_coref_rank[train]: {error}") from error

    nlp = _pipeline.load_pipeline(pipeline, gpu_id=gpu_id, singletons=singletons or None)
    settings = {"pipeline": pipeline, "corpus": " ".join(map(str, corpus)), "seed": seed}
    if winobias_files:
        print_losses("WinoBias", skipped)
        results = winobias.score_winobias(nlp, winobias_files, seed=seed)
        shown = [tables.winobias(results)]
    elif is_gap:
        results = score_gap(nlp, [row for path in corpus for row in gap.read_rows(path)], seed=seed)
        shown = [tables.gap(results)]
    else:
        settings |= {"gold_tokens": gold_tokens, "speakers": speakers, "singletons": singletons}
        parser_nlp = _pipeline.load(parser) if parser else None
        docs = [doc for path in corpus for doc in _read(path, nlp.vocab, file_format)]
        examples = predict(nlp, docs, gold_tokens=gold_tokens, speakers=speakers)
        results = score_corpus(examples, singletons=singletons, seed=seed)
        if confidence or report:
            results["confidence"] = summarize_confidence(link_outcomes(examples))
        if report:
            results["analysis"] = analyze(examples, parser=parser_nlp)
        shown = _corpus_tables(results, by_genre=by_genre, confidence=confidence)

    results["settings"] = settings
    results_json = json.dumps(results)
    typer.echo(results_json if as_json else tables.as_text(shown))
    if output:
        _write(output, results_json)
    if report:
        _write(report, render_report(results))
        _write(report.with_suffix(".json"), results_json)


def _read(path: Path, vocab: Vocab, file_format: Format | None) -> list[Doc]:
    report = Report()
    docs = list(read_corpus(path, vocab, format=file_format, report=report))
    print_losses(str(path), report)
    if partial := sum(get_info(doc).get("partial", False) for doc in docs):
        typer.echo(
            f"{path}: {partial:,} of {len(docs):,} documents are only partly labelled, but are "
            "scored as if complete: a right link that the labels omit lowers precision.",
            err=True,
        )
    return docs


def _corpus_tables(
    results: dict[str, Any], *, by_genre: bool, confidence: bool
) -> list[tables.Table]:
    shown = [tables.metrics(results)]
    if by_genre and results["genres"]:
        shown.append(tables.genres(results["genres"]))
    elif by_genre:
        typer.echo("The corpus names no genres.", err=True)
    if confidence and (links := results["confidence"]):
        shown += tables.calibration(links), tables.thresholds(links)
    elif confidence:
        typer.echo("The pipeline gave no link a probability.", err=True)
    return shown


def _write(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")
