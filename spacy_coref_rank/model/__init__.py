"""Torch modules and their Thinc wrappers."""
