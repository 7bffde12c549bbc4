"""The Typer application, and how its commands report what a user can put right."""

import functools
from collections.abc import Callable
from typing import ParamSpec

import typer

from ..errors import CorefError

Arguments = ParamSpec("Arguments")

app = typer.Typer(
    name="coref-rank", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.callback()
def main() -> None:
    """Coreference resolution for spaCy."""


def command(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Register a command whose expected failures end in one message and exit code 1."""

    @functools.wraps(function)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            function(*args, **kwargs)
        except BrokenPipeError:
            raise  # Typer ends quietly, as `coref-rank ... | head` should.
        except (CorefError, OSError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from error

    return app.command()(run)
