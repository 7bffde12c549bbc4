"""What is measured, and the targets. Words are counted between white space."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from bench import BOOK_WORDS, HERE, Bench, Json, run, seconds
from result import Result

SPACY = "en_core_web_sm"
COREF_RANK = Path(sys.executable).with_name("coref-rank")
LINEAR = 13  # times as long, for ten times the input
SCORCH_PATIENCE = 30  # seconds


def throughput(bench: Bench) -> Iterator[Result]:
    texts = bench.articles[: max(1, len(bench.articles) // 3)]  # fastcoref sets the pace
    path, words = bench.write_texts("articles", texts), _words(texts)

    def rate(measured: Json) -> float:
        return words / measured["seconds"]

    ours = rate(bench.probe("pipe", texts=path))
    spacy = rate(bench.probe("pipe", texts=path, system=SPACY))
    yield Result("Articles", ours, "words/s", (SPACY, spacy), at_least=1)
    peer = json.loads(run(bench.need("fastcoref-python"), HERE / "fastcoref_peer.py", path))
    yield Result("Articles", ours, "words/s", ("fastcoref", rate(peer)), at_least=10)


def latency(bench: Bench) -> Iterator[Result]:
    words = " ".join(bench.articles).split()
    texts = [" ".join(words[start : start + 30]) for start in range(0, len(words) - 29, 30)]
    path = bench.write_texts("short", texts[: bench.size(300)])
    ours = 1000 * bench.probe("latency", texts=path)["seconds"]
    spacy = 1000 * bench.probe("latency", texts=path, system=SPACY)["seconds"]
    yield Result("One 30-word text, median", ours, "ms", at_most=10)
    yield Result("One 30-word text, median", ours, "ms", (SPACY, spacy), at_most=1)


def startup(bench: Bench) -> Iterator[Result]:
    times = [bench.probe("startup")["seconds"] for _ in range(bench.size(3))]
    yield Result("First result, after `import spacy`", median(times), "s", at_most=1)


def cores(bench: Bench) -> Iterator[Result]:
    path, words = bench.write_texts("articles", bench.articles), _words(bench.articles)
    one = "one core", words / bench.probe("pipe", texts=path)["seconds"]
    ways: dict[str, Json] = {
        "two torch threads": {"threads": 2},
        "two Python threads, one pipeline": {"python_threads": 2},
        "`n_process=2`": {"processes": 2},
    }
    for name, options in ways.items():
        rate = words / bench.probe("pipe", texts=path, **options)["seconds"]
        yield Result(f"Articles, {name}", rate, "words/s", one, at_least=1.7)


def book(bench: Bench) -> Iterator[Result]:
    tenth, whole = bench.books
    name = f"A book of {whole['words']:,} words as one Doc"
    yield _growth(name, tenth["seconds"], whole["seconds"])
    yield Result(f"{name}, peak memory", whole["peak_mb"], "MB", at_most=1500)


def accuracy(bench: Bench) -> Iterator[Result]:
    def conll_f(**options: Any) -> float:
        arguments: Json = {"corpus": bench.need("corpus"), "documents": bench.size(30)}
        return 100 * bench.probe("accuracy", **arguments, **options)["f"]

    default = conll_f()
    others: dict[str, Json] = {
        "32 bits": {"model": {"encoder": {"precision": "full"}}},
        "64 candidates from 1,024 mentions": {"model": {"pruner": {"best": 64, "reach": 1024}}},
    }
    yield Result("CoNLL F1, as shipped", default, "F1")
    for name, options in others.items():
        yield Result(f"Lost against {name}", conll_f(**options) - default, "F1", at_most=0.3)
    if bench.gpu_id >= 0:
        gap = abs(conll_f(gpu_id=bench.gpu_id) - default)
        yield Result("Between the CPU and the GPU", gap, "F1", at_most=0.3)


def hostile(bench: Bench) -> Iterator[Result]:
    kinds: dict[str, tuple[int, Callable[[int], str]]] = {
        "One sentence {:,} times": (1000, lambda n: "Ann said she left. " * n),
        "A token of {:,} characters": (5000, lambda n: f"Ann typed {'qz7' * (n // 3)} as she sat."),
        "{:,} words with no sentence breaks": (
            3000,
            lambda n: " ".join(re.findall(r"\w+", bench.book_text(n).lower())[:n]),
        ),
    }
    for name, (usual, make_text) in kinds.items():
        size = bench.size(usual)
        small, large = (
            bench.probe("pipe", texts=bench.write_texts("hostile", [make_text(n)]))
            for n in (size, 10 * size)
        )
        name = name.format(10 * size)
        yield _growth(name, small["seconds"], large["seconds"])
        yield Result(f"{name}, peak memory", large["peak_mb"], "MB", ("a tenth", small["peak_mb"]))


def reading(bench: Bench) -> Iterator[Result]:
    tenth, whole = (bench.probe("reading", saved=book["saved"]) for book in bench.books)
    for name in whole:
        yield _growth(f"The book: {name}", tenth[name], whole[name])


def commands(bench: Bench) -> Iterator[Result]:
    """Whole runs, with the time that it takes to start."""
    times: dict[str, list[float]] = {"resolve": [], "convert": []}
    for book in bench.books:
        text, conllu = bench.scratch / "book.txt", bench.scratch / "book.conllu"
        text.write_text(bench.book_text(book["words"]), encoding="utf-8")
        times["resolve"].append(seconds(COREF_RANK, "resolve", text, "--output", conllu))
        times["convert"].append(seconds(COREF_RANK, "convert", conllu, bench.scratch / "b.spacy"))
    for name, (tenth, whole) in times.items():
        yield _growth(f"The book: `coref-rank {name}`", tenth, whole)


def score(bench: Bench) -> Iterator[Result]:
    """scorch is timed on its own JSON, without the time that it takes to convert to that."""
    python = bench.need("scorch-python")
    cases = bench.probe(
        "write_score_files",
        corpus=bench.need("corpus"),
        folder=bench.scratch,
        documents=bench.size(30),
        book_words=bench.size(BOOK_WORDS),
    )
    for name, files in cases.items():
        ours = min(seconds(COREF_RANK, "score", *files) for _ in range(3))
        folders = [Path(f"{file}.scorch") for file in files]
        for file, folder in zip(files, folders, strict=True):
            folder.mkdir()
            run(python, "-m", "scorch.conll", file, folder)
        command = python.with_name("scorch"), *folders
        try:
            against = "scorch", min(seconds(*command, timeout=SCORCH_PATIENCE) for _ in range(3))
        except subprocess.TimeoutExpired:
            against = "scorch, stopped unfinished", SCORCH_PATIENCE
        yield Result(f"`coref-rank score`, {name}", ours, "s", against, at_most=1)


def short_texts(bench: Bench) -> Iterator[Result]:
    path = bench.write_texts("articles", bench.articles)
    sizes = bench.probe("stream", texts=path, count=bench.short_texts)
    name = f"{bench.short_texts:,} short texts, memory at the end"
    yield Result(name, sizes["all"], "MB", ("after a tenth", sizes["tenth"]), at_most=1.1)


def _words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _growth(name: str, tenth: float, whole: float) -> Result:
    return Result(name, whole, "s", ("a tenth", tenth), at_most=LINEAR)


ROWS = {
    row.__name__.replace("_", "-"): row
    for row in (
        throughput,
        latency,
        startup,
        cores,
        book,
        accuracy,
        hostile,
        reading,
        commands,
        score,
        short_texts,
    )
}
