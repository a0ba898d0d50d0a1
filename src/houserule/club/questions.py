"""A decision, as it is put to a person, and the moves that they try out before they answer."""

from typing import Any

from houserule.engine.decisions import Assign, Decision, Offer, Path, Place, Subset
from houserule.engine.errors import IllegalAnswer
from houserule.engine.guide import Guide, Outlook, Paths


def question_of(guide: Guide, decision: Decision) -> dict[str, Any]:
    asked: dict[str, Any] = {
        "shape": _shape(decision),
        "rule": decision.rule,
        "topic": decision.topic,
        "title": guide.topic(decision).title,
        "words": guide.question(decision),
        "default": decision.default,
    }
    if isinstance(decision, Offer | Subset):
        asked["options"] = [
            {
                "kind": option.kind,
                "label": guide.label(decision, option),
                "attacks": option.attacks,
                "futile": guide.is_futile(decision, option),
                "unit": guide.subject(decision, option),
                "region": guide.region(decision, option),
            }
            for option in decision.options
        ]
    if isinstance(decision, Subset):
        asked |= {"least": decision.least, "most": len(decision.options) if decision.most is None else decision.most}
    if isinstance(decision, Assign):
        asked |= {"items": list(decision.items), "slots": [guide.slot(decision, slot) for slot in decision.slots]}
    if isinstance(decision, Path) and (mover := guide.mover(decision)):
        asked["mover"] = {
            "pieces": [piece._asdict() for piece in mover.pieces()],
            "reaches": [reach._asdict() for reach in mover.reaches()],
            "zones": [zone._asdict() for zone in mover.zones()],
        }
    return asked


def titles_of(guide: Guide) -> dict[str, str]:
    """By topic, for all that the game and its patches have words for."""
    sources = [guide.topics, *[each.topics for each in guide.game.rules.rule_sets]]
    return {topic: each.title for topics in sources for topic, each in topics.items()}


def _shape(decision: Decision) -> str:
    shapes = ((Place, "place"), (Path, "path"), (Subset, "subset"), (Assign, "assign"))
    return next((name for kind, name in shapes if isinstance(decision, kind)), "choose")


def try_move(
    guide: Guide,
    decision: Decision,
    *,
    option: int | None = None,
    to: tuple[float, float] | None = None,
    facing: int | None = None,
    piece: int | None = None,
    paths: Paths | None = None,
) -> dict[str, Any]:
    """Where a drag or an option would leave the models, why that is forbidden if it is, and what they would see.

    With a `piece`, that one goes `to` the point, and the others keep their `paths`, or stay.
    """
    if not isinstance(decision, Path) or not (mover := guide.mover(decision)):
        raise IllegalAnswer("there is nothing to move now.")
    pieces = mover.pieces()
    if option is not None:
        paths = mover.candidate(decision.check(option))
    elif to and piece is None:
        paths = mover.towards(*to, facing)
    elif to and piece is not None:
        paths = list(paths or [[each.pose] for each in pieces if each.pose])
        if len(paths) != len(pieces) or not 0 <= piece < len(pieces):
            raise IllegalAnswer("set the whole unit down before you move one of its models.")
        paths[piece] = mover.route(piece, *to, facing)
    if not paths:
        why = None if option is not None else f"{decision.rule}: there is no room there."
        return {"paths": None, "objection": why, "outlook": None}
    objection = None
    decision.read(paths)
    try:
        if option is None:
            decision.check(paths)
    except IllegalAnswer as refusal:
        objection = str(refusal)
    outlook = guide.outlook(decision.unit, paths) if decision.unit >= 0 else Outlook()
    return {"paths": paths, "objection": objection, "outlook": outlook_of(outlook)}


def outlook_of(outlook: Outlook) -> dict[str, Any]:
    return {
        "ranges": [reach._asdict() for reach in outlook.ranges],
        "sightings": [sighting._asdict() for sighting in outlook.sightings],
        "notes": outlook.notes,
    }
