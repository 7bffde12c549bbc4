"""Metrics, benchmarks of accuracy and error analysis."""
