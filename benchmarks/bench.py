"""Running each measurement in a fresh process.

This process never imports spaCy: on Linux, a child's peak memory starts at its parent's size.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
BOOK_WORDS = 100_000
THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "RAYON_NUM_THREADS",
)

Json = dict[str, Any]


class MissingInput(Exception):
    """Holds the name of the option that was not given."""


@dataclass
class Bench:
    given: dict[str, Path | None]
    scratch: Path
    scale: float
    short_texts: int
    gpu_id: int

    def need(self, option: str) -> Path:
        path = self.given[option]
        if path is None:
            raise MissingInput(option)
        return path

    def size(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def write_texts(self, name: str, texts: list[str]) -> Path:
        path = self.scratch / f"{name}.json"
        path.write_text(json.dumps(texts), encoding="utf-8")
        return path

    def probe(self, name: str, *, threads: int = 1, **arguments: object) -> Json:
        """Call a function of probes.py."""
        encoded = json.dumps(arguments, default=str)
        return json.loads(run(sys.executable, HERE / "probes.py", name, encoded, threads=threads))

    @cached_property
    def articles(self) -> list[str]:
        arguments: Json = {"source": self.need("articles"), "words": self.size(40_000)}
        return self.probe("read_articles", **arguments)["texts"]

    def book_text(self, words: int) -> str:
        """The first lines of the book that have this many words."""
        lines: list[str] = []
        for line in self.need("book").read_text(encoding="utf-8-sig").splitlines(keepends=True):
            lines.append(line)
            words -= len(line.split())
            if words <= 0:
                return "".join(lines)
        raise SystemExit(f"{self.need('book')} is {words:,} words too short.")

    @cached_property
    def books(self) -> list[Json]:
        """The first tenth of the book and all of it, resolved. `saved` is the Doc's DocBin."""
        results = []
        for words in self.size(BOOK_WORDS // 10), self.size(BOOK_WORDS):
            texts = self.write_texts("book", [self.book_text(words)])
            saved = self.scratch / f"book{words}.spacy"
            measured = self.probe("pipe", texts=texts, save_to=saved)
            results.append({**measured, "words": words, "saved": saved})
        return results


def run(*command: object, threads: int = 1, timeout: float | None = None) -> str:
    """The command's output. It runs with the memory allocator's defaults, as for a user."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("MALLOC_")}
    environment |= dict.fromkeys(THREAD_VARIABLES, str(threads))
    words = list(map(str, command))
    done = subprocess.run(words, env=environment, capture_output=True, text=True, timeout=timeout)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def seconds(*command: object, timeout: float | None = None) -> float:
    start = time.perf_counter()
    run(*command, timeout=timeout)
    return time.perf_counter() - start
