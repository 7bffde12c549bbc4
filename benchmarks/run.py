"""Measure speed and memory beside the peers, and print a Markdown table. See README.md here."""

import json
import tempfile
from enum import Enum
from pathlib import Path

import typer
from bench import Bench, MissingInput
from rows import ROWS

RowName = Enum("RowName", {name: name for name in ROWS}, type=str)  # type: ignore[misc]


def main(
    names: list[RowName] = typer.Argument(None, help="The rows to measure. Default: all."),
    articles: Path | None = typer.Option(
        None, exists=True, help="Articles: a folder or file that `coref-rank resolve` can read."
    ),
    book: Path | None = typer.Option(None, exists=True, help="A novel of 100,000 words or more."),
    corpus: Path | None = typer.Option(None, exists=True, help="Gold clusters, such as dev.spacy."),
    fastcoref_python: Path | None = typer.Option(
        None, exists=True, help="A Python with fastcoref."
    ),
    scorch_python: Path | None = typer.Option(None, exists=True, help="A Python with scorch."),
    gpu_id: int = typer.Option(-1, help="A GPU whose accuracy to compare with the CPU's."),
    short_texts: int = typer.Option(100_000, min=10, help="How many go through `nlp.pipe`."),
    scale: float = typer.Option(1.0, min=0.01, help="Multiplies the size of every other input."),
    output: Path | None = typer.Option(None, "--json", help="Write the results here too."),
) -> None:
    """Run each system in a fresh process. A row that lacks an input is named and left out."""
    given = {
        "articles": articles,
        "book": book,
        "corpus": corpus,
        "fastcoref-python": fastcoref_python,
        "scorch-python": scorch_python,
    }
    results = []
    print("| Measure | Value | Against | Ratio | Target | Met |\n|---|--:|---|--:|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given, Path(scratch), scale, short_texts, gpu_id)
        for name in [name.value for name in names or RowName]:
            try:
                for result in ROWS[name](bench):
                    print(result.as_markdown(), flush=True)
                    results.append({"row": name, **result.as_json()})
                    if output:
                        output.write_text(json.dumps(results, indent=2), encoding="utf-8")
            except MissingInput as missing:
                typer.echo(f"Part or all of `{name}` was left out: it needs --{missing}.", err=True)


if __name__ == "__main__":
    typer.run(main)
