"""`coref-rank calibrate`: the last step before a trained pipeline is used."""

from pathlib import Path

import typer

from ..corpora import read_corpus
from ..evaluation.calibration import calibration_error, link_outcomes
from ..evaluation.prediction import predict
from ..files import replacing_pipeline
from ..model.shim import TorchShim, find_shims
from ..training.calibrate import fit_calibration
from . import _pipeline
from ._app import command


@command
def calibrate(
    pipeline: str = typer.Argument(..., help="A pipeline's name or path."),
    corpus: Path = typer.Argument(..., help="Labelled documents that it was not trained on."),
    output: Path = typer.Argument(..., help="The folder to save the calibrated pipeline in."),
    half: bool = typer.Option(False, "--half", help="Round the weights to half the size or less."),
    singletons: bool = typer.Option(False, "--singletons", help="Predict and score singletons."),
) -> None:
    """Fit how readily a pipeline links, for the best CoNLL F1, and its links' probabilities."""
    nlp = _pipeline.load_pipeline(pipeline, singletons=singletons or None)
    resolver = _pipeline.get_resolver(nlp)
    with replacing_pipeline(output) as scratch:
        if half:
            resolver.ensure_weights()
            for shim in find_shims(resolver.model, TorchShim):
                shim.round_to_half()
        examples = predict(nlp, list(read_corpus(corpus, nlp.vocab)))
        resolver.cfg["calibration"] = fit_calibration(resolver, examples)._asdict()
        nlp.to_disk(scratch)
    probabilities, correct, _ = link_outcomes(examples)
    error = calibration_error(probabilities, correct)
    typer.echo(f"Saved {output}. Calibration error on {len(correct):,} links: {error:.3f}")
