"""The morphology and dependency columns of CoNLL-U, as arguments of `Doc`."""

from typing import Any, NamedTuple

from ..lines import Line
from ..report import Report

# Those of Universal Dependencies, and spaCy's own CONJ, EOL and SPACE. A Doc refuses any other.
UNIVERSAL_TAGS = set(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X "
    "CONJ EOL SPACE".split()
)


class Row(NamedTuple):
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str
    line: Line


def read_syntax(rows: list[Row], sentences: list[range], report: Report) -> dict[str, list[Any]]:
    """The columns that are filled in."""
    columns = {
        "lemmas": [row.lemma for row in rows],
        "pos": [_universal_tag(row, report) for row in rows],
        "tags": [row.xpos for row in rows],
        "morphs": [_features(row, report) for row in rows],
    }
    syntax: dict[str, list[Any]] = {
        name: ["" if cell == "_" else cell for cell in cells]
        for name, cells in columns.items()
        if set(cells) - {"_"}
    }
    if any(row.deprel != "_" for row in rows):
        trees = [_tree(rows, sentence) for sentence in sentences]
        # A Doc takes its sentences from its trees, so it can have all of them or none.
        if all(trees):
            syntax["heads"] = [head for tree in trees for head in tree]
            syntax["deps"] = ["ROOT" if row.head == "0" else row.deprel for row in rows]
        else:
            report.lose("documents with a sentence that is not one tree, read without heads")
    return syntax


def _universal_tag(row: Row, report: Report) -> str:
    if row.upos.upper() in UNIVERSAL_TAGS:
        return row.upos.upper()
    report.lose("part-of-speech tags that are not universal, dropped", row.upos not in ("", "_"))
    return "_"


def _features(row: Row, report: Report) -> str:
    if row.feats == "_" or all(item.count("=") == 1 for item in row.feats.split("|")):
        return row.feats
    report.lose("word features that are not Name=Value, dropped")
    return "_"


def _tree(rows: list[Row], sentence: range) -> list[int]:
    """The position in the document of each word's head; empty unless they form one tree."""
    children: dict[str, list[int]] = {}
    for i in sentence:
        children.setdefault(rows[i].head, []).append(i)
    reached = children.pop("0", [])
    if len(reached) != 1:
        return []
    heads = {reached[0]: reached[0]}
    while reached:
        head = reached.pop()
        for child in children.pop(rows[head].id, []):
            heads[child] = head
            reached.append(child)
    return [] if children else [heads[i] for i in sentence]
