"""`coref-rank tune-pairs` and `evaluate-pairs`: models as classifiers of mention pairs."""

from pathlib import Path

import typer

from . import _pipeline, _resolvers
from ._app import command

_CORPUS = typer.Argument(..., help="A corpus that `coref-rank parse` wrote.")
_MODELS = typer.Argument(..., help="Saved pipelines, each as FOLDER or NAME=FOLDER.")


@command
def tune_pairs(
    corpus: Path = _CORPUS,
    models: list[str] = _MODELS,
    parser: str = _resolvers.PARSER,
    negatives: float = typer.Option(
        0.02, min=0, max=1, help="The share of false pairs that a downsampled set keeps."
    ),
) -> None:
    """Fit thresholds on the training pairs, and save them in each pipeline."""
    from ..systems import pair_study
    from ..systems.corpus import ParsedCorpus

    nlp, read = _pipeline.load(parser), ParsedCorpus(corpus)
    for name, folder in [_resolvers.named(model) for model in models]:
        resolver = _resolvers.load_resolver(folder, nlp)
        pairs = pair_study.score_pairs(resolver, read(nlp))
        thresholds = pair_study.tune_thresholds(resolver, pairs, negatives)
        resolver.to_disk(folder / resolver.name)
        typer.echo(
            f"{name}: {pairs.labels.sum():,} of {len(pairs.labels):,} pairs corefer."
            f" Thresholds: {thresholds['downsampled']:.2f} downsampled,"
            f" {thresholds['all']:.2f} on all pairs."
        )


@command
def evaluate_pairs(
    corpus: Path = _CORPUS,
    models: list[str] = _MODELS,
    parser: str = _resolvers.PARSER,
    output: Path | None = _resolvers.OUTPUT,
) -> None:
    """Score each pipeline's decisions on its candidate pairs, downsampled and all."""
    from ..systems import pair_study, tables
    from ..systems.corpus import ParsedCorpus

    nlp, read = _pipeline.load(parser), ParsedCorpus(corpus)
    results = {
        name: pair_study.evaluate_pairs(_resolvers.load_resolver(folder, nlp), read(nlp))
        for name, folder in [_resolvers.named(model) for model in models]
    }
    _resolvers.report(
        results, [tables.pairs(results, each) for each in ("downsampled", "all")], output
    )
