"""Private. Where the public functions are written: import them from `houserule`. The commands do nothing more.

Bad input raises `HouseruleError` before any long work. Each result has `to_json()`, which is what `--json` prints.
"""
