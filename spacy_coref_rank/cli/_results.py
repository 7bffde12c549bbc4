"""The output formats of `coref-rank resolve`. Each yields its text a document at a time."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from ..corpora import conll, conllu
from ..document.annotations import set_info
from ..document.cluster import Cluster, clusters
from ..document.html import stream_page
from ..document.resolved import resolve
from ._terminal import highlighted, printable
from ._texts import JSONL_ENDINGS, Record

Results = Iterable[tuple[Doc, Record]]


class OutputFormat(str, Enum):
    highlight = "highlight"
    resolved = "resolved"
    jsonl = "jsonl"
    conll = "conll"
    conllu = "conllu"
    html = "html"


_BY_ENDING = {
    ".txt": OutputFormat.resolved,
    ".conll": OutputFormat.conll,
    ".conllu": OutputFormat.conllu,
    ".html": OutputFormat.html,
    ".htm": OutputFormat.html,
    **dict.fromkeys(JSONL_ENDINGS, OutputFormat.jsonl),
}


def format_for(output: Path | None) -> OutputFormat | None:
    if output is None:
        return OutputFormat.highlight
    return _BY_ENDING.get(Path(output.name.lower().removesuffix(".gz")).suffix)


@dataclass
class Formatter:
    prefix: str
    descriptions: bool
    terminal: bool
    colour: bool

    def write(self, results: Results, output_format: OutputFormat) -> Iterable[str]:
        match output_format:
            case OutputFormat.highlight:
                return (self._highlight(*result) for result in results)
            case OutputFormat.resolved:
                return (self._resolved(doc) for doc, _ in results)
            case OutputFormat.jsonl:
                return (self._json(*result) for result in results)
            case OutputFormat.conll:
                return conll.write(map(_with_sentences, _named(results)), prefix=self.prefix)
            case OutputFormat.conllu:
                return conllu.write(map(_with_sentences, _named(results)), prefix=self.prefix)
            case OutputFormat.html:
                return stream_page(_named(results))

    def _highlight(self, doc: Doc, record: Record) -> str:
        heading = f"# {printable(record.name)}\n" if record.name else ""
        return heading + _ended("".join(highlighted(doc, colour=self.colour)))

    def _resolved(self, doc: Doc) -> str:
        text = _ended(resolve(doc, descriptions=self.descriptions).text)
        return printable(text) if self.terminal else text

    def _json(self, doc: Doc, record: Record) -> str:
        resolution = resolve(doc, descriptions=self.descriptions)
        result = {
            "id": record.place or None,
            **record.fields,
            "text": record.text,
            "clusters": list(map(_cluster_json, clusters(doc))),
            "resolved": resolution.text,
            "edits": [edit._asdict() for edit in resolution.edits],
        }
        return json.dumps(result, ensure_ascii=self.terminal) + "\n"


def _cluster_json(cluster: Cluster) -> dict[str, object]:
    mentions = [
        {**_span_json(mention), "confidence": confidence}
        for mention, confidence in zip(cluster, cluster.confidences, strict=True)
    ]
    return {"main": _span_json(cluster.main), "mentions": mentions}


def _span_json(span: Span) -> dict[str, object]:
    return {"start_char": span.start_char, "end_char": span.end_char, "text": span.text}


def _named(results: Results) -> Iterator[Doc]:
    for doc, record in results:
        if record.name:
            set_info(doc, {"id": record.name})
        yield doc


def _with_sentences(doc: Doc) -> Doc:
    return doc if doc.has_annotation("SENT_START") else Sentencizer()(doc)


def _ended(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"
