"""Corpus file formats, to and from Docs."""

from . import conll, conllu, gap, jsonlines
from .corpus import read_corpus, write_corpus
from .formats import Format
from .report import Report

__all__ = ["Format", "Report", "conll", "conllu", "gap", "jsonlines", "read_corpus", "write_corpus"]
