"""The report of a playtest: which figures go in which section. The words are in templates/playtest.html."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from houserule.lab.playtest.results import Arm, OptionUse, Playtest, RuleUse
from houserule.lab.results import Comparison
from houserule.report.charts import estimates, known
from houserule.report.claims_chart import chart_claim
from houserule.report.frame import write_page
from houserule.report.story import tell

_ALARMS = ("never-fired", "failed", "interrupted", "points", "few-games")
"""The cautions that come before the findings, in this order. The others follow the findings."""

_SECTIONS = {
    "first": ("first_player_score",),
    "attacker": ("attacker_score",),
    "first_army": ("first_army_score",),
    "closeness": ("draws", "margin", "lead_changes"),
    "losses": ("first_turn_damage", "points_lost"),
    "length": ("table_minutes", "dice_rolled", "roll_steps", "models_moved", "decisions", "turns"),
}


class RuleGroups(NamedTuple):
    """An arm's rules. Each is in one group."""

    tested: list[RuleUse]
    fired: list[RuleUse]
    never_fired: list[RuleUse]
    idle: list[RuleUse]
    """Switched off, or dormant."""


class OptionRow(NamedTuple):
    taken: Comparison
    counts: list[str]
    """For each arm, how often it was taken and offered."""
    shared: bool
    """Every arm has it."""


def write_report(playtest: Playtest, path: Path) -> None:
    """Writes one HTML file that needs no other, and no network."""
    base = playtest.base
    arms = [arm for arm in (playtest.rules, base) if arm]
    write_page(
        "playtest.html",
        path,
        playtest=playtest,
        arms=[arm.name for arm in arms],
        alarms=[caution for kind in _ALARMS for caution in playtest.cautions if caution.kind == kind],
        notes=[caution for caution in playtest.cautions if caution.kind not in _ALARMS],
        claims=list(map(chart_claim, playtest.claims)),
        metrics=_sections(playtest.metrics),
        steady=_steady(playtest),
        missions=known(replace(row, label=row.label.replace("-", " ")) for row in playtest.by_mission),
        fielded=[army for army in playtest.armies if known(unit.survived for unit in army.units)],
        army_scores=known(replace(army.score, label=army.name) for army in playtest.armies),
        rules=_rule_groups(playtest.rules),
        base_rules={rule.id: rule for rule in base.rules if rule.enabled and not rule.dormant} if base else {},
        options=_option_rows(arms),
        testers=playtest._testers if playtest._testers and playtest._testers.games else None,
        story=tell(playtest._battle) if playtest._battle else None,
    )


def _sections(metrics: Mapping[str, Comparison]) -> dict[str, list[Comparison]]:
    placed = {name for names in _SECTIONS.values() for name in names}
    own = tuple(name for name in metrics if name not in placed and not name.startswith("score:"))
    sections = {
        section: known(metrics[name] for name in names if name in metrics)
        for section, names in (_SECTIONS | {"own": own}).items()
    }
    # A game with no table moves no models.
    sections["length"] = [row for row in sections["length"] if any(each.value for each in estimates([row]))]
    return sections


def _steady(playtest: Playtest) -> list[tuple[Comparison, float]]:
    """The unchanged figures that have no sentence of their own, each with the largest change that it leaves open."""
    told = {playtest.metrics[each.metric].label for each in playtest.findings if each.metric in playtest.metrics}
    return [
        (row, max(-row.difference.low, row.difference.high))
        for row in playtest.metrics.values()
        if row.difference and not row.changed and row.label not in told
    ]


def _rule_groups(arm: Arm) -> RuleGroups:
    groups = RuleGroups([], [], [], [])
    # A rule that never fired leads its group, since nothing in the report speaks for it.
    for rule in sorted(arm.rules, key=lambda rule: (not rule.never_fired, -rule.games, -rule.fired)):
        if rule.under_test:
            groups.tested.append(rule)
        elif rule.dormant or not rule.enabled:
            groups.idle.append(rule)
        else:
            (groups.fired if rule.fired else groups.never_fired).append(rule)
    return groups


def _option_rows(arms: Sequence[Arm]) -> list[OptionRow]:
    labels = {use.kind: use.label for arm in arms for use in arm.options}
    rows = []
    for kind, label in labels.items():
        uses = [next((use for use in arm.options if use.kind == kind), None) for arm in arms]
        shares = [use.share if use else None for use in uses]
        taken = Comparison(label, "share", shares[0], shares[1] if shares[1:] else None)
        rows.append(OptionRow(taken, [_counts(use) for use in uses], all(uses)))
    return rows


def _counts(use: OptionUse | None) -> str:
    if use is None:
        return "not in these rules"
    return f"({use.taken:,} of {use.offered:,})" if use.offered else "never offered"
