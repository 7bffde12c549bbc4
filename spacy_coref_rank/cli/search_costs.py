"""`coref-rank search-costs`: the grid search for the heuristic objective's costs."""

import json
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import typer

from ..errors import CorefError
from ._app import command


@command
def search_costs(
    config: Path = typer.Argument(..., help="A config with the heuristic objective."),
    settings: list[str] = typer.Option(
        [], "--set", help="Override the config, as in --set paths.train=train.spacy."
    ),
    false_new: float = typer.Option(0.8, min=0, help="The cost to start from."),
    false_anaphor: float = typer.Option(0.4, min=0, help="The cost to start from."),
    step: float = typer.Option(0.1, min=0.001, help="The spacing of the grid."),
    trials: int = typer.Option(20, min=1, help="Stop after this many training runs."),
) -> None:
    """Train with one setting of the costs after another, outward from the best on dev so far."""
    from ..systems.cost_search import Costs, search_outward, train_with_costs

    score = partial(train_with_costs, config=config, overrides=dict(map(_override, settings)))
    scores = {}
    for costs, f in islice(search_outward(score, Costs(false_new, false_anaphor), step), trials):
        scores[costs] = f
        typer.echo(f"false new {costs.false_new}, false anaphor {costs.false_anaphor}: {f:.2%}")
    best = max(scores, key=scores.__getitem__)
    typer.echo(f"Best: false_new = {best.false_new}, false_anaphor = {best.false_anaphor}")


def _override(setting: str) -> tuple[str, Any]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise CorefError(f"--set takes section.key=value, not {setting!r}.")
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value
