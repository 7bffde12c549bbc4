"""Coreference resolution for spaCy."""
