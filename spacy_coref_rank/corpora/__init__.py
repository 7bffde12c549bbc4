"""Corpus file formats, to and from Docs."""
