"""Judging a rule set's claims, from a playtest's games and any more that they need."""

from houserule.lab.claims.docket import Docket

__all__ = ["Docket"]
