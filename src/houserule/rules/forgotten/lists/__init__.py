"""Forces as TOML files. The reader is imported late, since pydantic is slow to load."""
