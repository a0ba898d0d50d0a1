"""Options in a player's words."""

from typing import Any

from houserule.engine.decisions import Decision, Option, Path
from houserule.engine.guide import spoken
from houserule.rules.common.actions import Action
from houserule.rules.common.field_guide import FieldGuide
from houserule.rules.common.landmarks import inches, wind
from houserule.rules.fifth.guide.words import LABELS, REFUSALS, VERBS
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.ground import ground_of


def label_of(guide: FieldGuide, decision: Decision, option: Option[Any]) -> str | None:
    """None where the option's own label will do."""
    value, topic = option.value, decision.topic
    unit = guide.squad(decision.unit) if decision.unit >= 0 else None
    if isinstance(value, Action) or option.kind in ("go-first", "go-second", "force-weapon"):
        return LABELS.get(option.kind)
    if option.kind == "decline":
        return REFUSALS.get(topic)
    if unit and isinstance(value, Unit):
        return _at_unit(guide, unit, option.kind, value)
    if unit and isinstance(decision, Path) and topic == "move" and isinstance(value, tuple):
        pace, (x, y, *_) = value
        if not pace:
            return "Stay here"
        verb = VERBS.get(decision.rule if pace.kind == "move" else pace.kind) or spoken(pace.kind)
        return f"{verb} {guide.way_to(unit, (x, y))}"
    match topic:
        case "edge":
            south, corner = value
            is_south = south == decision.owner
            return f"{'South' if is_south else 'North'}-{'east' if corner == is_south else 'west'} corner"
        case "flank":
            ground = ground_of(guide.game)
            return f"{option.label} flank, the {wind((ground.width / 2, ground.depth / 2), value.points(0)[3])} edge"
        case "speed" | "pace":
            return f"{spoken(value.kind)}, up to {inches(value.inches)}"
        case "weapons":
            bearer = value.shot.model.profile.name
            return f"{len(value.lines)} x {value.weapon.describe()} ({bearer})"
        case "strike":
            return f"Attack {guide.name(value[1])} with {value[0].name}"
        case "death-or-glory" if value:
            return f"Death or glory: {value.profile.name} with {value.weapon.name}"
    return None


def _at_unit(guide: FieldGuide, unit: Unit, kind: str, other: Unit) -> str | None:
    name = guide.name(other)
    match kind:
        case "shoot":
            return f"Shoot at {guide.as_target(unit, other)}"
        case "charge":
            return (
                f"Charge {name} ({inches(guide.field.table.gap(unit.ids, other.ids))})"
                if guide.field
                else f"Charge {name}"
            )
        case "join":
            return f"Join {name}"
        case "pivot":
            return f"Face the nearest enemy, {name}"
        case "face":
            return f"Face {name}"
    return name
