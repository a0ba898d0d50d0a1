"""Making a patch from menus: its file, its switches, its rules and claims, and what it does to the odds."""
