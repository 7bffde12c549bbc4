"""Link scores by the kind of anaphor, which the head word of a parse decides."""

from collections.abc import Iterator

import numpy
from spacy.tokens import Doc

from .alignment import Place, Places
from .links import Links
from .metrics import Counts

KINDS = ("pronoun", "name", "nominal_head_match", "nominal_no_head_match", "other")
# A determiner heads a mention only when it stands for one, as "that" and "both" do.
_KIND_OF_POS = {"PRON": "pronoun", "DET": "pronoun", "PROPN": "name"}


def is_parsed(doc: Doc) -> bool:
    return doc.has_annotation("DEP") and doc.has_annotation("POS")


def count_links(links: Links, parse: Doc) -> Counts:
    """[kinds, 4]: right and all predicted links, then resolved and all gold anaphors.

    A nominal has a head match if an earlier mention of its cluster has the same head word: of
    its predicted cluster for precision, and of its gold cluster for recall.
    """
    places = Places(parse)
    counts = numpy.zeros((len(KINDS), 2, 2))
    for side, clusters in enumerate([links.response, links.key]):
        for cluster in clusters:
            for mention, kind in _kinds(cluster, places):
                counts[KINDS.index(kind), side] += links.is_right(mention), 1
    return counts.reshape(len(KINDS), 4)


def _kinds(cluster: list[Place], places: Places) -> Iterator[tuple[Place, str]]:
    heads = [places.span(mention).root for mention in cluster]
    earlier = {heads[0].lower}
    for mention, head in zip(cluster[1:], heads[1:], strict=True):
        if head.pos_ == "NOUN":
            kind = "nominal_head_match" if head.lower in earlier else "nominal_no_head_match"
        else:
            kind = _KIND_OF_POS.get(head.pos_, "other")
        yield mention, kind
        earlier.add(head.lower)
