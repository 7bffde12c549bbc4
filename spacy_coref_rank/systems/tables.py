"""Comparisons as tables of text."""

from statistics import fmean
from typing import Any

from ..evaluation.mistakes import KINDS
from ..evaluation.tables import Table

Json = dict[str, Any]
_CONFUSION = ("true_positives", "false_positives", "false_negatives", "true_negatives")
_LINKS = {"pronoun": "Pronouns", "nominal_no_head_match": "No head match", "all": "All links"}


def scores(systems: Json) -> Table:
    return Table(
        ["System", "MUC", "B-cubed", "CEAF-e", "CoNLL", "Each run"],
        [
            [
                name,
                *(f"{100 * system['f'][key]:.1f}" for key in ("muc", "bcub", "ceafe", "conll")),
                " ".join(f"{100 * run['f']['conll']:.1f}" for run in system["runs"]),
            ]
            for name, system in systems.items()
        ],
    )


def errors(systems: Json) -> Table:
    """Means over runs: the count and regret of each kind of error, and link F1 given a parse."""

    def row(runs: list[Json]) -> list[str]:
        cells = []
        for kind in KINDS:
            count = fmean(run["errors"][kind]["count"] for run in runs)
            regret = fmean(run["errors"][kind]["mean_regret"] or 0 for run in runs)
            cells.append(f"{count:.0f} ({regret:.2f})")
        if not runs[0]["anaphors"]:
            return cells + ["-"] * len(_LINKS)
        means = (fmean(run["anaphors"][kind]["f"] for run in runs) for kind in _LINKS)
        return cells + [f"{100 * mean:.1f}" for mean in means]

    kinds = [kind.replace("_", " ").capitalize() for kind in KINDS]
    rows = [[name, *row(system["runs"])] for name, system in systems.items()]
    return Table(["System", *kinds, *_LINKS.values()], rows)


def tests(results: list[Json]) -> Table:
    return Table(
        ["CoNLL F1", "Difference", "95% interval", "p"],
        [
            [
                f"{test['system']} less {test['against']}",
                f"{100 * test['difference']:+.2f}",
                " to ".join(f"{100 * bound:+.2f}" for bound in test["interval"]),
                f"{test['p_value']:.4f}",
            ]
            for test in results
        ],
    )


def pairs(by_model: Json, sample: str) -> Table:
    return Table(
        [f"{sample.capitalize()} pairs", "P", "R", "F1", "AUC", "TP", "FP", "FN", "TN"],
        [
            [
                name,
                *(f"{100 * scores[sample][part]:.1f}" for part in "prf"),
                "-" if scores[sample]["auc"] is None else f"{scores[sample]['auc']:.3f}",
                *(str(scores[sample][cell]) for cell in _CONFUSION),
            ]
            for name, scores in by_model.items()
        ],
    )
