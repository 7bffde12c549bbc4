"""`coref-rank average`: one pipeline from several stages of a training run."""

from pathlib import Path

import typer
from spacy.pipeline import TrainablePipe

from ..errors import CorefError
from ..files import replacing_pipeline
from ..model.prediction import Calibration
from ..training.average import average_models
from . import _pipeline
from ._app import command


@command
def average(
    pipelines: list[str] = typer.Argument(..., help="Two or more pipelines' names or paths."),
    output: Path = typer.Option(..., "--output", "-o", help="The folder to save the mean in."),
) -> None:
    """Average the weights of a pipeline and of others continued from it. Calibrate the result."""
    if len(pipelines) < 2:
        raise CorefError("Name at least two pipelines.")
    with replacing_pipeline(output) as scratch:
        loaded = [_pipeline.load_pipeline(name) for name in pipelines]
        first = loaded[0]
        if any(nlp.pipe_names != first.pipe_names for nlp in loaded):
            raise CorefError("The pipelines have different components, so they cannot be averaged.")
        for nlp in loaded:
            _pipeline.get_resolver(nlp).ensure_weights()
        for name, pipe in first.pipeline:
            if isinstance(pipe, TrainablePipe):
                average_models([nlp.get_pipe(name).model for nlp in loaded])  # type: ignore[attr-defined]
        _pipeline.get_resolver(first).cfg["calibration"] = Calibration()._asdict()
        first.to_disk(scratch)
    typer.echo(f"Saved the mean of {len(loaded)} pipelines as {output}.")
