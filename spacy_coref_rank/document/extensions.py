"""The `._` attributes. They keep nothing themselves: `doc.spans` is the only store."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import CorefError
from .cluster import Cluster, clusters
from .index import cached_index, fresh_index
from .links import Link, make_link
from .resolved import resolve
from .speakers import get_speaker, set_speaker


def _has_coref(doc: Doc) -> bool:
    return cached_index(doc).has_coref


def _resolved_text(doc: Doc) -> str:
    return resolve(doc).text


def _doc_scores(doc: Doc) -> dict[Span, dict[Span, float]]:
    return {link.mention: _scores(link) for cluster in clusters(doc) for link in cluster.links}


def _is_coref(span: Span) -> bool:
    return len(_span_cluster(span) or ()) > 1


def _span_cluster(span: Span) -> Cluster | None:
    index = cached_index(span.doc)
    number = index.by_mention.get((span.start_char, span.end_char))
    return None if number is None else Cluster(span.doc, index, number)


def _span_link(span: Span) -> Link | None:
    mention = span.start_char, span.end_char
    return make_link(span.doc, mention, cached_index(span.doc).choices.get(mention, ()))


def _span_scores(span: Span) -> dict[Span, float]:
    link = _span_link(span)
    return {} if link is None else _scores(link)


def _scores(link: Link) -> dict[Span, float]:
    """As in neuralcoref, the mention itself is the key for having no antecedent."""
    return {
        link.mention if antecedent is None else antecedent: probability
        for antecedent, probability in [(link.antecedent, link.probability), *link.runners_up]
    }


def _in_coref(token: Token) -> bool:
    return any(len(cluster) > 1 for cluster in _token_clusters(token))


def _token_clusters(token: Token) -> list[Cluster]:
    index = cached_index(token.doc)
    if not index.knows(token):
        index = fresh_index(token.doc)
    return [Cluster(token.doc, index, number) for number in index.by_token.get(token.i, ())]


# Getters are module-level functions, because spaCy pickles them for `n_process`.
_ATTRIBUTES: list[tuple[Any, str, Callable, Callable | None]] = [
    (Doc, "has_{}", _has_coref, None),
    (Doc, "{}_clusters", clusters, None),
    (Doc, "{}_resolved", _resolved_text, None),
    (Doc, "{}_scores", _doc_scores, None),
    (Span, "is_{}", _is_coref, None),
    (Span, "{}_cluster", _span_cluster, None),
    (Span, "{}_link", _span_link, None),
    (Span, "{}_scores", _span_scores, None),
    (Span, "{}_speaker", get_speaker, set_speaker),
    (Token, "in_{}", _in_coref, None),
    (Token, "{}_clusters", _token_clusters, None),
    (Token, "{}_speaker", get_speaker, set_speaker),
]


def register_extensions(extension_prefix: str = "coref") -> None:
    """Add `doc._.coref_clusters` and the rest, with `extension_prefix` in place of "coref"."""
    if not extension_prefix.isidentifier():
        raise CorefError(f"extension_prefix must be a Python name, not {extension_prefix!r}.")
    attributes = [
        (owner, template.format(extension_prefix), getter, setter)
        for owner, template, getter, setter in _ATTRIBUTES
    ]
    taken = [
        f"{owner.__name__}._.{name}"
        for owner, name, getter, _ in attributes
        if owner.has_extension(name) and owner.get_extension(name)[2] is not getter
    ]
    if taken:
        raise CorefError(
            f"Another package has already registered {', '.join(taken)}. To use both, give ours "
            'other names: nlp.add_pipe("coref_ranker", config={"extension_prefix": "ranker"}) '
            "makes them doc._.has_ranker, doc._.ranker_clusters and so on."
        )
    for owner, name, getter, setter in attributes:
        owner.set_extension(name, getter=getter, setter=setter, force=True)
