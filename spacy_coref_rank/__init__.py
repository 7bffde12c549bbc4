"""Coreference resolution for spaCy."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .document.cluster import Cluster, clusters
    from .document.extensions import register_extensions
    from .document.html import render
    from .document.links import Candidate, Link, drop_weak_links
    from .document.realign import realign
    from .document.resolved import Edit, Resolution, resolve
    from .errors import CorefError

__all__ = [
    "Candidate",
    "Cluster",
    "CorefError",
    "Edit",
    "Link",
    "Resolution",
    "clusters",
    "drop_weak_links",
    "realign",
    "register_extensions",
    "render",
    "resolve",
]

# Imported on first use, since most need spaCy, which would delay `coref-rank score` by seconds.
_MODULES = {
    "Candidate": ".document.links",
    "Cluster": ".document.cluster",
    "CorefError": ".errors",
    "Edit": ".document.resolved",
    "Link": ".document.links",
    "Resolution": ".document.resolved",
    "clusters": ".document.cluster",
    "drop_weak_links": ".document.links",
    "realign": ".document.realign",
    "register_extensions": ".document.extensions",
    "render": ".document.html",
    "resolve": ".document.resolved",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *__all__])
