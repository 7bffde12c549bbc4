"""`coref-rank compare`: several resolvers on one corpus, with significance tests."""

from collections import defaultdict
from enum import Enum
from pathlib import Path

import typer

from ..corpora import read_corpus
from ..evaluation.prediction import predict
from ..model.decoding import Decoder
from . import _pipeline, _resolvers
from ._app import command


class Linking(str, Enum):
    best_first = "best_first"
    closest_first = "closest_first"
    string_match = "string_match"


@command
def compare(
    corpus: Path = typer.Argument(..., help="A corpus file or folder."),
    systems: list[str] = typer.Argument(
        ..., help="Saved pipelines, as NAME=FOLDER. Those with one name are runs of one system."
    ),
    parser: str = _resolvers.PARSER,
    against: list[str] = typer.Option([], help="Test every other system against this one."),
    linking: list[Linking] = typer.Option([], help="Score each system with this decoder too."),
    singleton_filter: float = typer.Option(
        0.0, min=0, max=1, help="Score best- and closest-first linking with this filter too."
    ),
    gold_tokens: bool = typer.Option(False, "--gold-tokens", help="Use the corpus's tokens."),
    speakers: bool = typer.Option(False, "--speakers", help="Use the corpus's speakers."),
    output: Path | None = _resolvers.OUTPUT,
) -> None:
    """Parse a corpus once, and score each pipeline's resolver on it, without singletons."""
    from ..systems import comparison, tables

    folders = [_resolvers.named(system) for system in systems]
    nlp = _pipeline.load(parser)
    docs = list(read_corpus(corpus, nlp.vocab))
    examples = predict(nlp, docs, gold_tokens=gold_tokens, speakers=speakers)
    runs = defaultdict(list)
    for name, folder in folders:
        resolver = _resolvers.load_resolver(folder, nlp)
        decoders = {"": resolver.decoder} | _decoders(linking, singleton_filter)
        for suffix, scores in comparison.score_run(resolver, examples, decoders):
            runs[name + suffix].append(scores)
    results = comparison.compare_systems(runs, against)
    shown = [tables.scores(results["systems"]), tables.errors(results["systems"])]
    _resolvers.report(results, [*shown, tables.tests(results["tests"])], output)


def _decoders(linkings: list[Linking], singleton_filter: float) -> dict[str, Decoder]:
    from ..systems import registered

    decoders = {}
    for linking in linkings:
        make = getattr(registered, linking.value)
        decoders[f"/{linking.value}"] = make()
        if singleton_filter and linking is not Linking.string_match:
            decoders[f"/{linking.value}/filtered"] = make(singleton_filter)
    return decoders
