"""TNE (Elazar et al., 2022): Wikinews articles with their base noun phrases clustered."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from ..document.annotations import DocumentInfo
from .lines import read_objects
from .raw_text import blank_english, tokenize
from .report import Report

# GUM has these articles too, the second in its dev set.
ALSO_IN_GUM = {"r1821", "r569"}


def read_split(source: Path, split: str, report: Report) -> Iterator[Doc]:
    nlp = blank_english()
    for line, article in read_objects(source / "data" / f"{split}-v1.1.jsonl.gz"):
        try:
            name, text = article["id"], article["text"]
            phrases = {np["id"]: (np["first_char"], np["last_char"]) for np in article["nps"]}
            clusters = [[phrases[np] for np in cluster["members"]] for cluster in article["coref"]]
        except (KeyError, TypeError) as error:
            raise line.error(f"not a TNE article with id, text, nps and coref ({error})") from error
        if name in ALSO_IN_GUM:
            report.lose("articles that GUM also has, skipped")
            continue
        info = DocumentInfo(id=name, part=0, genre="news", partial=True)
        yield tokenize(nlp, text, clusters, info, report, alignment="strict")
