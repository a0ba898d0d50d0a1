"""Options in a player's words."""

from math import ceil
from typing import Any

from houserule.engine.decisions import Decision, Drawn, Option, Path
from houserule.engine.guide import spoken
from houserule.rules.common.field_guide import FieldGuide
from houserule.rules.common.landmarks import inches
from houserule.rules.ninth.command import Stratagem
from houserule.rules.ninth.guide.sights import cover_of
from houserule.rules.ninth.guide.words import LABELS, secondaries
from houserule.rules.ninth.orders import Order
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Bout
from houserule.rules.ninth.tabletop.closing import OUT_OF_REACH
from houserule.rules.ninth.tabletop.walking import Spot

_VERBS = {"advance": "Advance about", "fall-back": "Fall back", "move": "Move"}


def label_of(guide: FieldGuide, decision: Decision, option: Option[Any]) -> str | None:
    """None where the option's own label will do."""
    value, kind = option.value, option.kind
    if cost := _cost(guide, decision, option):
        deed = f"Fight with {guide.name(value.unit)}" if isinstance(value, Bout) else option.label
        return f"{'Yes' if value is True else deed} ({cost} CP)"
    match value:
        case Spot(kind="stay"):
            return "Stay in the fight" if guide.squad(decision.unit).foes else "Stay here"
        case Spot(kind="advance") if isinstance(decision, Path) and value[1:] == decision.options[0].value[1:]:
            return "Advance, and move after the roll"
        case Spot():
            is_blocked = kind == "fall-back" and not decision.about().candidate(value)
            way = guide.way_to(guide.squad(decision.unit), value[1:])
            return f"{_VERBS[kind]} {way}" + " (it would not get clear, and so would stay)" * is_blocked
        case Drawn():
            return f"Fly {guide.way_to(guide.squad(decision.unit), value.paths[0][-1][:2])}"
        case Order():
            return _order(guide, decision, value)
        case Bout():
            return guide.name(value.unit) + " again" * value.again
        case Unit() if kind == "charge":
            return _charge(guide, decision, value)
        case Unit():
            return {"embark": "Start in ", "deny": "Deny with "}.get(kind, "") + guide.name(value)
    match decision.topic:
        case "secondary":
            return ": ".join(filter(None, (spoken(kind), secondaries(guide.game.rules).get(kind))))
        case "edge":
            return f"The {option.label.lower()} edge"
        case "cast" if value:
            return f"{value.power.name} on {guide.name(value.target)}, needing {value.power.charge}+"
        case "strike":
            return f"Attack {guide.name(value[1])} with {value[0].name}"
    return LABELS.get(kind)


def _cost(guide: FieldGuide, decision: Decision, option: Option[Any]) -> int:
    """In command points, of an option that uses a stratagem."""
    game = guide.game
    entry = game.rules.entries.get(option.kind)
    if not entry or not isinstance(entry.rule, Stratagem):
        return 0
    is_free = option.kind == "overwatch" and game.ask.overwatch_is_free(guide.squad(decision.unit), False)
    return 0 if is_free else entry.rule.cost


def _order(guide: FieldGuide, decision: Decision, order: Order) -> str:
    battery, unit = decision.about.battery, guide.squad(decision.unit)
    details = []
    if guide.field:
        details.append(inches(min([order.sighting.ranges[place] for place in order.carriers])))
        details += ["out of sight"] * (not any(order.sighting.sees))
        details += filter(None, [cover_of(guide.game, unit, order.target, order.sighting)])
    if len(order.carriers) < len(battery.carriers) and order.weapon.type != "grenade":
        details.append(f"{len(order.carriers)} of {len(battery.carriers)} can fire")
    verb = order.weapon.name if len(battery.modes) > 1 else "Throw" if order.weapon.type == "grenade" else "Shoot"
    aboard = f", inside {guide.name(order.target.transport)}" if order.target.transport else ""
    return f"{verb} at {guide.name(order.target)}{aboard}" + f" ({', '.join(details)})" * bool(details)


def _charge(guide: FieldGuide, decision: Decision, target: Unit) -> str:
    words = f"{'Charge' if decision.topic == 'charge' else 'Also charge'} {guide.name(target)}"
    if not guide.field:
        return words
    needs = guide.game.state.space.charge_needs(guide.squad(decision.unit), [target])
    roll = "no clear way to it alone" if needs >= OUT_OF_REACH else f"needs {max(0, ceil(needs))} or more"
    return f"{words} ({roll})"
