"""Corpus file formats, to and from Docs.

spaCy takes seconds to import, and `coref-rank score` has no use for it. So the modules that are
imported here read files into `Record`s, and import spaCy only where they make or read a Doc.
"""

from . import conll, conllu, jsonlines
from .corpus import read_corpus, read_records, write_corpus
from .formats import Format
from .report import Report

__all__ = [
    "Format",
    "Report",
    "conll",
    "conllu",
    "jsonlines",
    "read_corpus",
    "read_records",
    "write_corpus",
]
