"""Results as tables of text, for the terminal and the report alike."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import wasabi

Json = dict[str, Any]

_METRIC_NAMES = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mention": "Mentions",
    "conll": "CoNLL",
}
_SCORE_HEADER = ("P", "R", "F1")
_INTERVAL = "95% interval"


class Table(NamedTuple):
    """The first column names the rows, and the others hold numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def as_text(tables: Iterable[Table]) -> str:
    return "".join(
        wasabi.table(rows, header=header, divider=True, aligns=["l", *"r" * len(header[1:])])
        for header, rows in tables
    )


def metrics(scores: Json) -> Table:
    rows = [[name, *_score(scores[metric])] for metric, name in _METRIC_NAMES.items()]
    if not scores["conll"].get("interval"):
        return Table(["Metric", *_SCORE_HEADER], rows)
    for row, metric in zip(rows, _METRIC_NAMES, strict=True):
        row.append(_interval(scores[metric]["interval"]))
    return Table(["Metric", *_SCORE_HEADER, _INTERVAL], rows)


def genres(by_genre: Json) -> Table:
    return Table(
        ["Genre", "Documents", "MUC", "B-cubed", "CEAF-e", "CoNLL", _INTERVAL],
        [
            [
                genre,
                str(scores["documents"]),
                *(_percent(scores[name]["f"]) for name in ("muc", "bcub", "ceafe", "conll")),
                _interval(scores["conll"]["interval"]),
            ]
            for genre, scores in by_genre.items()
        ],
    )


def gap(scores: Json) -> Table:
    rows = [
        [name.title(), *_score(scores[name]), _interval(scores[name]["interval"])]
        for name in ("overall", "masculine", "feminine")
    ]
    ratio, bounds = scores["ratio"]["value"], scores["ratio"]["interval"]
    interval = " to ".join(map(_decimal, bounds)) if bounds else "-"
    rows.append(["Feminine / masculine", "", "", _decimal(ratio), interval])
    return Table(["GAP", *_SCORE_HEADER, _INTERVAL], rows)


def winobias(by_type: Json) -> Table:
    return Table(
        ["WinoBias", "Pro", "Anti", "Gap", _INTERVAL],
        [
            [
                f"{name} {title}",
                *(_percent(scores[measure][part]) for part in ("pro", "anti", "gap")),
                _interval(scores[measure]["interval"]),
            ]
            for measure, title in {"f": "CoNLL F1", "accuracy": "pronoun accuracy"}.items()
            for name, scores in by_type.items()
        ],
    )


def calibration(confidence: Json) -> Table:
    return Table(
        ["Confidence", "Value"],
        [
            ["Links", str(confidence["links"])],
            ["Expected calibration error", _decimal(confidence["calibration_error"])],
            ["AUC", _decimal(confidence["auc"])],
        ],
    )


def thresholds(confidence: Json) -> Table:
    return Table(
        ["Least probability", "Links", *_SCORE_HEADER],
        [
            [
                f"{row['threshold']:.2f}",
                str(row["true_positives"] + row["false_positives"]),
                *_score(row),
            ]
            for row in confidence["thresholds"]
        ],
    )


def confusion(confidence: Json, threshold: float = 0.5) -> Table:
    row = next(row for row in confidence["thresholds"] if row["threshold"] == threshold)
    return Table(
        [f"At a probability of {threshold}", "Kept", "Dropped or never made"],
        [
            ["Right links", str(row["true_positives"]), str(row["false_negatives"])],
            ["Wrong links", str(row["false_positives"]), str(row["true_negatives"])],
        ],
    )


def errors(by_kind: Json) -> Table:
    return Table(
        ["Error", "Count", "Mean regret"],
        [
            [_words(kind), str(found["count"]), _decimal(found["mean_regret"])]
            for kind, found in by_kind.items()
        ],
    )


def anaphors(by_kind: Json) -> Table:
    return Table(
        ["Anaphor", "Gold", "Predicted", *_SCORE_HEADER],
        [
            [_words(kind), str(links["gold"]), str(links["predicted"]), *_score(links)]
            for kind, links in by_kind.items()
        ],
    )


def _score(score: Json) -> list[str]:
    return [_percent(score[part]) for part in "prf"]


def _interval(bounds: Sequence[float] | None) -> str:
    return " to ".join(f"{100 * bound:.1f}" for bound in bounds) if bounds else "-"


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"


def _decimal(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def _words(key: str) -> str:
    return key.replace("_", " ").capitalize()
