"""Experiments, statistics and workers."""
