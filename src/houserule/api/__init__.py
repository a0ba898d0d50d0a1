"""The public API. The command line does nothing that these functions cannot.

Bad input raises `HouseruleError` before any long work. Each result has `to_json()`, which is what `--json` prints.
"""
