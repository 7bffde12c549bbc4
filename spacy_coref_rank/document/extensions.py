"""The `._` attributes. They keep nothing themselves: `doc.spans` is the only store."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import CorefError
from .speakers import get_speaker, set_speaker

# Getters are module-level functions, because spaCy pickles them for `n_process`.
_ATTRIBUTES: list[tuple[Any, str, Callable, Callable | None]] = [
    (Span, "{}_speaker", get_speaker, set_speaker),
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
