"""Coreference resolution for spaCy."""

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
