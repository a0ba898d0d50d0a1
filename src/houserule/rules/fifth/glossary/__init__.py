"""The words in which house rules speak of 5th edition."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from houserule.engine.events import Damaged, Event
from houserule.engine.glossary import NOBODY, Glossary, Moment, Occasion
from houserule.engine.state import Status
from houserule.rules.fifth import cues
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.blows import Melee, PowerWeapons
from houserule.rules.fifth.glossary import afflictions, deeds, facts, levers, occasions, profiles, stakes
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import FallBack
from houserule.rules.fifth.profiles import Profile, Weapon
from houserule.rules.fifth.state import Model
from houserule.rules.fifth.turns import GameLength

_MOMENTS = {
    "unit moves": Moment("It is free to move, and has yet to choose whether and where.", cues.MOVES),
    "unit runs": Moment("It has chosen to run, and has yet to roll.", cues.RUNS),
    "unit arrives": Moment("It has just come on from reserve.", cues.ARRIVES),
    "unit shoots": Moment("It has picked a target, and no die is rolled yet.", cues.SHOOTS),
    "unit is shot at": Moment("An enemy has picked it as a target.", cues.SHOOTS, of_target=True),
    "weapon fires": Moment("Once for each kind of weapon that a unit fires.", cues.FIRES),
    "unit charges": Moment("It has declared a charge, and has yet to move.", cues.CHARGES),
    "unit is charged": Moment("An enemy has declared a charge at it.", cues.CHARGES, of_target=True),
    "unit fights": Moment("Before a round of combat, for each enemy unit that it faces.", cues.FIGHTS),
    "unit is attacked in melee": Moment("The same, for the unit that is faced.", cues.FIGHTS, of_target=True),
}
_PHASES = {
    "reserves": ("walking-on", "reserves"),
    "movement": ("walking-on", "reserves", "movement", "joining-up"),
    "shooting": ("shooting",),
    "assault": ("charges", "combats"),
    "charge": ("charges",),
    "combat": ("combats",),
}
_ROLL_GROUPS = {
    "hit": ("hit", "melee-hit"),
    "shooting-hit": ("hit",),
    "armour-penetration": ("penetration",),
    "vehicle-damage": ("damage",),
    "reserve": ("reserves",),
    "sweeping-advance": ("sweep",),
    "consolidation": ("consolidate",),
    "leadership": ("leadership", "morale", "pinning", "regroup", "counter-attack", "psychic"),
}


class FifthGlossary(Glossary):
    lists = profiles.LISTS
    phases = MappingProxyType(_PHASES)
    shooting_phase, melee_phase = "shooting", "combats"
    attack_rolls = occasions.ATTACK_ROLLS
    roll_groups = MappingProxyType(_ROLL_GROUPS)
    numbers, truths = facts.NUMBERS, facts.TRUTHS
    stats, actions, weapon_qualities = levers.STATS, levers.ACTIONS, levers.WEAPON_QUALITIES
    moments = MappingProxyType(_MOMENTS)
    afflictions, tests = afflictions.AFFLICTIONS, afflictions.TESTS
    deeds = deeds.DEEDS

    occasion = staticmethod(occasions.occasion)
    harm_worth = staticmethod(stakes.harm_worth)
    stake = staticmethod(stakes.stake)
    score_worth = staticmethod(stakes.score_worth)

    def of_event(self, game: Battle, event: Event, usual: Occasion) -> Occasion:
        """Only a blow slays in melee: an explosion, a lost combat or a sweeping advance does not."""
        if isinstance(event, Damaged) and usual.attacker != NOBODY:
            return replace(usual, melee=event.rule in (Melee.id, PowerWeapons.id))
        return usual

    def has_fled(self, game: Battle, unit: int, number: int) -> bool:
        losses = (event for event in reversed(game.events) if isinstance(event, Damaged) and number in event.slain)
        return next((event.rule in (FallBack.id, GameLength.id) for event in losses), False)

    def phase(self, game: Battle) -> str:
        return game.state.agenda.phase

    def active(self, game: Battle) -> int | None:
        return game.state.active

    def fielded(self, game: Battle) -> Sequence[int]:
        return [unit.id for unit in game.state.units if unit.where == "field" and unit.lead is unit]

    def acts_as(self, game: Battle, unit: int) -> int:
        return game.state.units[unit].lead.id

    def gap(self, game: Battle, unit: int, other: int) -> float:
        return occasions.gap(game, game.state.units[unit], game.state.units[other])

    def foes(self, game: Battle, unit: int) -> Sequence[int]:
        return game.state.units[unit].lead.foe_ids

    def has_status(self, game: Battle, unit: int, model: Model | None, status: str) -> bool:
        squad, held = game.state.units[unit].lead, st.GONE_TO_GROUND if status == "pinned" else Status(status)
        if held in squad.statuses:
            return True
        return any(held in each.statuses for each in ([model] if model else squad.squad if squad.is_vehicle else ()))

    def profiles(self, game: Battle, unit: int, model: Model | None) -> Sequence[Profile]:
        return (model.profile,) if model else profiles.kinds_in(game.state.units[unit].profile)

    def weapons(self, game: Battle, unit: int) -> Sequence[Weapon]:
        kinds = game.state.units[unit].groups
        return [each for kind in kinds for each in (*[mode for gun in kind.guns for mode in gun.modes], *kind.melee)]

    def model(self, game: Battle, unit: int, number: int) -> Model:
        return game.state.models[number]

    def fallen(self, game: Battle, unit: int) -> Sequence[Model]:
        return [model for model in game.state.units[unit].roster if not model.wounds]

    def worth(self, game: Battle, unit: int) -> float:
        return game.state.units[unit].worth

    def wound_worth(self, game: Battle, unit: int) -> float:
        return game.state.units[unit].wound_points
