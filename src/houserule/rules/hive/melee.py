"""Assault within an engagement: front ranks, pairing off, and moving on afterwards."""

from functools import partial

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Rule, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import whether
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.close_appraisal import appraisal_of
from houserule.rules.fifth.combat import Consolidation
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.hive.journeys import Journey
from houserule.rules.hive.lineup import Lane, Lineup
from houserule.rules.hive.locations import Hive
from houserule.rules.hive.movement import journey
from houserule.rules.hive.ranks import name_rank
from houserule.rules.hive.widths import foremost

Ranks = dict[Model, list[Unit]]
"""The models that fight, each with the enemy squads that it faces."""


@rule("front-rank", needs="location-roll")
class FrontRank(Rule):
    """Every charge reaches, but only a front rank fights. The players pair models off in turn, the assaulter first.
    Consolidation and hit and run are location rolls.
    """

    may_shift: bool = True
    """Whether those rolls may be shifted, as any other may."""


def charge(hive: Hive, unit: Unit, target: Unit) -> Step[tuple[list[Unit], bool]]:
    yield from ()
    return [target], False


def in_contact(hive: Hive, unit: Unit, other: Unit) -> bool:
    return hive.at[unit.id] == hive.at[other.id]


def _blows(hive: Hive, target: Unit, odds: Odds, model: Model) -> float:
    ours = appraisal_of(hive.game, odds, model.unit.lead)
    return ours.curve(model.profile, ours.first_row[target.index], reach.STANDING)


def _name_ranks(hive: Hive, lineup: Lineup, unit: Unit) -> Step[Ranks]:
    """A squad has a rank for each way that it is attacked from. However crowded, one model can always defend it."""
    ways: dict[Lane, list[Unit]] = {}
    for foe in unit.foes:
        ways.setdefault(lineup.lane_of[foe], []).append(foe)
    ranks: Ranks = {}
    for foes in ways.values():
        free = foremost(unit)
        if ranks or q.ARTILLERY in unit.anyone:
            free = [model for model in free if model not in ranks and q.ARTILLERY not in model.profile.qualities]
        room = max([lineup.room_against(unit, foe) for foe in foes])
        rank = yield from name_rank(lineup, FrontRank.id, free, room, partial(_blows, hive, foes[0]))
        if ranks and len(rank) == len(free):
            # The squad is too few to fill this way too, so models of an earlier rank may turn to it.
            for model in lineup.abreast([*rank, *ranks], room)[len(rank) :]:
                ranks[model] = [*ranks[model], *foes]
        ranks |= dict.fromkeys(rank or free[:1], foes)
    return ranks


def line_up(hive: Hive, squads: list[Unit]) -> Step[None]:
    game, lineup = hive.game, hive.lineup_of(squads[0])
    assert lineup, "only the engaged fight"
    if FrontRank not in game.rules:
        hive.opponents = {
            model: tuple([member for foe in squad.foes for member in foe.members])
            for squad in squads
            for model in squad.squad
        }
        return
    game.note(FrontRank.id)
    ranks: Ranks = {}
    for squad in squads:
        ranks |= yield from _name_ranks(hive, lineup, squad)
    standing = dict.fromkeys([model.unit for model in ranks])
    # A spare model goes wherever its owner likes, so it may strike any unit that has a model in the rank before it.
    hive.opponents = {}
    faced: list[Unit] | None = None
    for model, foes in ranks.items():
        if foes is not faced:
            faced, opponents = foes, tuple([member for foe in foes for member in foe.members if member in standing])
        hive.opponents[model] = opponents
    chargers = [squad.side for squad in squads if st.CHARGED in squad.statuses]
    yield from _pair_off(hive, ranks, chargers[0] if chargers else game.state.active)


def _pair_off(hive: Hive, ranks: Ranks, side: int) -> Step[None]:
    """A paired model strikes the unit of its opposite number. Pairing stops once it can no longer matter."""
    unpaired = list(ranks)
    while max(map(len, map(hive.opponents.__getitem__, unpaired)), default=0) > 1:
        kinds = {(model.unit, model.profile, *ranks[model]): model for model in unpaired}.values()
        pairs = [
            (ours, theirs)
            for ours in kinds
            for theirs in kinds
            if ours.unit.side == side and theirs.unit.lead in ranks[ours] and ours.unit.lead in ranks[theirs]
        ]
        if not pairs:
            return

        def foresight(odds: Odds, pairs: list[tuple[Model, Model]] = pairs) -> list[Prospect]:
            return [Prospect(_blows(hive, b.unit, odds, a), _blows(hive, a.unit, odds, b)) for a, b in pairs]

        options = [Option("pair", pair, f"{pair[0].profile.name} against {pair[1].profile.name}") for pair in pairs]
        ours, theirs = yield from Choose(FrontRank.id, side, "pair-off", options, routine=True, foresight=foresight)
        hive.opponents[ours], hive.opponents[theirs] = (theirs.unit,), (ours.unit,)
        unpaired = [model for model in unpaired if model not in (ours, theirs)]
        side = 1 - side


def engaged(hive: Hive, unit: Unit) -> dict[Model, tuple[Unit, ...]]:
    return {model: hive.opponents[model] for model in unit.squad if hive.opponents.get(model)}


def _moving_on(hive: Hive, unit: Unit, how: str) -> Journey:
    return journey(hive, FrontRank.id, unit, how, shoots=False, may_shift=hive.game.rules[FrontRank].may_shift)


def consolidate(hive: Hive, unit: Unit) -> Step[None]:
    if FrontRank in hive.game.rules:
        way = _moving_on(hive, unit, "consolidates to")
        if (yield from whether(FrontRank.id, unit.side, unit.id, "consolidate", "Consolidate", way.over_staying)):
            hive.game.note(Consolidation.id)
            yield from way.make()


def break_off(hive: Hive, unit: Unit) -> Step[bool]:
    """With no rule to take it elsewhere, it steps back out of melee and stays in the engagement."""
    if FrontRank not in hive.game.rules:
        return True
    return (yield from _moving_on(hive, unit, "breaks off to").make())
