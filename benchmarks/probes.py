"""The measurements that need a process of their own: `probes.py FUNCTION JSON_ARGUMENTS`.

spacy_coref_rank is imported inside the functions, so that `startup` pays for importing it.
"""

import json
import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

WARM_UP = "Mara bought a kayak. She loves it."
ARTICLE_WORDS = 1000

Json = dict[str, Any]


def startup() -> Json:
    return {"seconds": _time(_load)}


def pipe(
    texts: str,
    system: str | None = None,
    python_threads: int = 1,
    processes: int = 1,
    save_to: str | None = None,
) -> Json:
    nlp, inputs = _load(system), _read(texts)
    start = time.perf_counter()
    if python_threads > 1:
        with ThreadPoolExecutor(python_threads) as pool:
            docs = list(pool.map(nlp, inputs))
    else:
        # At spaCy's default batch size, one worker would get every text.
        docs = list(nlp.pipe(inputs, n_process=processes, batch_size=1 if processes > 1 else None))
    measured = {"seconds": time.perf_counter() - start, "peak_mb": _peak_mb()}
    if save_to:
        DocBin(docs=docs).to_disk(save_to)
    return measured


def latency(texts: str, system: str | None = None) -> Json:
    nlp = _load(system)
    return {"seconds": median(_time(nlp, text) for text in _read(texts))}


def stream(texts: str, count: int) -> Json:
    """Each text is drawn anew, with a length of its own, so that no cache can pass for flat."""
    nlp, words, draw = _load(), " ".join(_read(texts)).split(), random.Random(0)
    starts = (draw.randrange(len(words)) for _ in range(count))
    docs = nlp.pipe(" ".join(words[start : start + draw.randint(3, 30)]) for start in starts)
    sizes = {}
    for number, _ in enumerate(docs, start=1):
        if number == count // 10:
            sizes["tenth"] = _resident_mb()
    return {**sizes, "all": _resident_mb()}


def reading(saved: str) -> Json:
    import spacy_coref_rank

    spacy_coref_rank.register_extensions()
    vocab, docbin = spacy.blank("en").vocab, DocBin().from_disk(saved)
    uses: dict[str, Callable[[Doc], object]] = {
        "every token's attributes": lambda doc: [(t._.in_coref, t._.coref_clusters) for t in doc],
        "resolved text": lambda doc: doc._.coref_resolved,
        "HTML": spacy_coref_rank.render,
        "`to_bytes`": Doc.to_bytes,
    }
    for use in uses.values():
        use(Doc(vocab, WARM_UP.split()))
    # A new Doc for each, so that none finds what another has cached.
    times = {name: _time(use, next(docbin.get_docs(vocab))) for name, use in uses.items()}
    data = next(docbin.get_docs(vocab)).to_bytes()
    return {**times, "`from_bytes`": _time(Doc(vocab).from_bytes, data)}


def accuracy(corpus: str, documents: int, gpu_id: int = -1, **config: Any) -> Json:
    from spacy_coref_rank.corpora import read_corpus
    from spacy_coref_rank.evaluation.corpus import score_corpus
    from spacy_coref_rank.evaluation.prediction import predict

    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    nlp = _load(**config)
    references = list(islice(read_corpus(corpus, nlp.vocab), documents))
    return score_corpus(predict(nlp, references))["conll"]


def read_articles(source: str, words: int) -> Json:
    """The first paragraphs of each article, up to about `ARTICLE_WORDS`."""
    from spacy_coref_rank.cli._texts import BadRecord, find_files, read_records

    texts = []
    for file in find_files([Path(source)])[0]:
        for record in read_records(file, None, "text"):
            if isinstance(record, BadRecord):
                raise SystemExit(f"{record.place}: {record.cause}")
            text = ""
            for paragraph in record.text.splitlines(keepends=True):
                text += paragraph
                if len(text.split()) >= min(ARTICLE_WORDS, words):
                    break
            texts.append(text)
            words -= len(text.split())
            if words <= 0:
                return {"texts": texts}
    raise SystemExit(f"{source} is {words:,} words too short.")


def write_score_files(corpus: str, folder: str, documents: int, book_words: int) -> Json:
    from score_files import write_cases

    return write_cases(Path(corpus), Path(folder), documents, book_words)


def _load(system: str | None = None, **config: Any) -> Language:
    """A spaCy package, or by default the resolver, after its first text."""
    nlp = spacy.load(system or "blank:en")
    if system is None:
        nlp.add_pipe("coref_ranker", config=config)
    nlp(WARM_UP)
    return nlp


def _read(texts: str) -> list[str]:
    return json.loads(Path(texts).read_text(encoding="utf-8"))


def _time(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def _peak_mb() -> float:
    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_a_unit / 1e6


def _resident_mb() -> float:
    """Now. The peak would hide any growth that stays below what loading took."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) * 1024 / 1e6


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](**json.loads(sys.argv[2]))))
