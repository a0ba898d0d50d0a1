"""Plays an experiment's games on Dask.

The `crew` runs on the user's machine. Each Dask worker has a `foreman`, who passes batches to game processes, the
*hands*: one for each of the worker's threads. No game is played in a Dask worker's own process. So games need not be
thread-safe, one that hangs can be stopped, and no run meets another's caches or garbage collector.
"""
