"""Armies as spreadsheets, CSV or xlsx, with a row for each model or weapon. A rule set hands it its columns."""
