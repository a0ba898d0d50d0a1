"""Patches in TOML, whose rules are made of a trigger, conditions and effects. Reading one runs no code of its own."""

from houserule.patches.written.document import army_rules, read_patch

__all__ = ["army_rules", "read_patch"]
