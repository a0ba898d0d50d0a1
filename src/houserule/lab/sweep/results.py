"""What a sweep found: plain data, which the terminal, the report and the JSON all show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from houserule.lab.commands import command_line
from houserule.lab.results import Estimate, Finding, ReportedRun, Unit
from houserule.lab.sweep.dials import Cell, Dial, cells_of, spelt
from houserule.lab.sweep.effects import DialEffect
from houserule.lab.sweep.goals import Answer


class Series(NamedTuple):
    """One metric, in every cell."""

    label: str
    unit: Unit
    estimates: Mapping[Cell, Estimate | None]
    effects: tuple[DialEffect | None, ...]
    """By dial. None where the games say too little to compare."""

    @property
    def moved(self) -> bool:
        return any(effect.moves for effect in self.effects if effect)


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep(ReportedRun):
    """What `sweep` found. A cell is a tuple with a value for each of the `dials`."""

    rules: str
    title: str
    dials: tuple[Dial, ...]
    metrics: Mapping[str, Series]
    """Every one that was tested."""
    shown: tuple[str, ...]
    """The goal's, and those asked for or else the headline scores and whatever moved."""
    findings: tuple[Finding, ...]
    answer: Answer | None
    verdict: tuple[str, ...]
    """On the goal, in sentences. The first is the headline."""
    fired: Mapping[str, int]
    """How often each dial's rule acted, in all cells."""
    seed: int
    games_each: int
    reused: int
    """Those of the games that an earlier run had stored."""

    @property
    def cells(self) -> list[Cell]:
        return cells_of(self.dials)

    @property
    def present(self) -> Cell:
        return tuple(dial.present for dial in self.dials)

    @property
    def apply(self) -> str | None:
        """The switches that give the goal's values."""
        if self.answer is None or self.answer.cell is None:
            return None
        settings = [f"{key}={spelt(value)}" for key, value in self._named(self.answer.cell).items()]
        return command_line(*(word for each in settings for word in ("--set", each))).removeprefix("houserule ")

    def _named(self, cell: Cell) -> dict[str, Any]:
        return {dial.key: value for dial, value in zip(self.dials, cell, strict=True)}

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "settings": [dial.to_json() for dial in self.dials],
            "cells": [self._named(cell) for cell in self.cells],
            "metrics": {name: self._series_json(series) for name, series in self.metrics.items()},
            "shown": list(self.shown),
            "findings": [name for name, series in self.metrics.items() if series.moved],
            "sentences": [*self.verdict, *(finding.text for finding in self.findings)],
            "goal": self._answer_json(self.answer) if self.answer else None,
            "fired": dict(self.fired),
            "seed": self.seed,
            "games_each": self.games_each,
            "reused": self.reused,
            **super().to_json(),
        }

    def _series_json(self, series: Series) -> dict[str, Any]:
        effects = {key: effect for key, effect in self._effects(series).items() if effect}
        return {
            "label": series.label,
            "unit": series.unit,
            "estimates": [_json(series.estimates[cell]) for cell in self.cells],
            "moved_by": [key for key, effect in effects.items() if effect.moves],
            "at_most": {key: effect.at_most for key, effect in effects.items()},
        }

    def _effects(self, series: Series) -> dict[str, DialEffect | None]:
        return {dial.key: effect for dial, effect in zip(self.dials, series.effects, strict=True)}

    def _answer_json(self, answer: Answer) -> dict[str, Any]:
        return {
            "metric": answer.goal.metric,
            "target": answer.goal.target,
            "verdict": answer.verdict,
            "values": self._named(answer.cell) if answer.cell else None,
            "apply": self.apply,
            "confirmed": _json(answer.confirmed),
            "within": answer.within,
            "checks": [
                {"values": self._named(cell), "estimate": _json(estimate), "games": games}
                for cell, estimate, games in answer.checks
            ],
            "closer_look": [
                {"values": self._named(cell), "estimate": _json(estimate)}
                for cell, estimate in answer.closer_look.items()
            ],
        }


def _json(estimate: Estimate | None) -> dict[str, float] | None:
    return estimate.to_json() if estimate else None
