"""Several systems on one corpus, each over one or more runs."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.training import Example

from ..errors import CorefError
from ..evaluation import metrics
from ..evaluation.alignment import key_and_response
from ..evaluation.analysis import analyze
from ..evaluation.resampling import paired_test
from ..model.decoding import Decoder
from ..model.prediction import to_prediction

if TYPE_CHECKING:
    from ..component import CorefRanker

Json = dict[str, Any]


def score_run(
    resolver: "CorefRanker", examples: Sequence[Example], decoders: Mapping[str, Decoder]
) -> Iterator[tuple[str, Json]]:
    """The scores by each decoder, from one pass of the model. It annotates the predicted Docs."""
    docs = [example.predicted for example in examples]
    rankings = [resolver.rank([doc])[0][0] for doc in docs]
    calibration = resolver.calibration
    for name, decoder in decoders.items():
        for doc, ranking in zip(docs, rankings, strict=True):
            decoded = decoder(ranking, new_odds=calibration.new_odds, aliases={})
            prediction = to_prediction(ranking.mentions, decoded, False, calibration)
            resolver.set_annotations([doc], [prediction])
        yield name, _score(examples, resolver.prefix)


def _score(examples: Sequence[Example], prefix: str) -> Json:
    counts = [metrics.count(*key_and_response(each, prefix), singletons=False) for each in examples]
    analysis = analyze(examples)
    return {
        "f": {name: score.f for name, score in metrics.scores(metrics.total(counts)).items()},
        "errors": {
            kind: {"count": found["count"], "mean_regret": found["mean_regret"]}
            for kind, found in analysis["errors"].items()
        },
        "anaphors": analysis["anaphors"],
        "counts": [each.tolist() for each in counts],
    }


def compare_systems(runs: Mapping[str, list[Json]], against: Sequence[str]) -> Json:
    """Each system's `runs` and their mean F1, and its paired `tests` against the named ones.

    A test averages each document's counts over a system's runs, so its unit is the document.
    """
    if unknown := set(against) - set(runs):
        raise CorefError(f"No system is called {min(unknown)}. There are: {', '.join(runs)}.")
    counts = {name: np.mean([run["counts"] for run in each], axis=0) for name, each in runs.items()}
    pairs = [
        (name, other)
        for place, other in enumerate(against)
        for name in runs
        if name not in against[: place + 1]
    ]
    return {
        "systems": {
            name: {
                "f": {key: fmean(run["f"][key] for run in each) for key in each[0]["f"]},
                "runs": each,
            }
            for name, each in runs.items()
        },
        "tests": [
            {"system": name, "against": other, **paired_test(counts[name], counts[other])._asdict()}
            for name, other in pairs
        ],
    }
