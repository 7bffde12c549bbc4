"""Telling the user what a reader skipped, apart from a command's results."""

import typer

from ..corpora import Report


def print_losses(source: str, report: Report) -> None:
    for line in report.loss_lines(f"{source}: "):
        typer.echo(line, err=True)
