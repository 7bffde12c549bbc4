"""CoNLL-U with coreference, as CorefUD and GUM publish it."""

from .reader import read_records
from .writer import write

__all__ = ["read_records", "write"]
