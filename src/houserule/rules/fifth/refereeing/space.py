"""The space of a real table, about which the players are asked whenever a rule needs to know."""

from math import inf

from houserule.engine.decisions import Step
from houserule.engine.screens import Counter, Field, Pick, Prompt, Toggle
from houserule.rules.common.events import Did
from houserule.rules.common.refereeing import asking
from houserule.rules.common.refereeing.asking import MOST_INCHES, Values, insist, is_so, lots_of
from houserule.rules.fifth import rolls
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.markers import scatter
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.saves import Cover
from houserule.rules.fifth.space import Aim, Sighting, Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.stated import Stated, StatedSpace
from houserule.rules.fifth.subjects import FRONT, Pace, Strike
from houserule.rules.fifth.tabletop.closing import ON_FOOT
from houserule.rules.fifth.tabletop.rough_ground import slowed_inches, slowing_of
from houserule.rules.fifth.weapons import Blast

_FACINGS = tuple(enumerate(("Front", "Side", "Rear")))
_NOBODY = -1


class RealTable(StatedSpace):
    """What the players have said holds for one deed, and so is not saved."""

    def __init__(self, game: Battle) -> None:
        super().__init__(game)
        self.forget()

    def forget(self) -> None:
        self.stated = Stated()
        self.gets_out = False
        self._ranges: dict[tuple[Unit, Unit], dict[int, float]] = {}
        self._gaps: dict[frozenset[Unit], float] = {}
        self._strikers: list[Model] = []

    def _name(self, unit: Unit) -> str:
        return self.game.setup.names.units[unit.id]

    def gap(self, models: list[Model], others: list[Model]) -> float:
        """Friends join each other only when the players say so."""
        gap = super().gap(models, others)
        return inf if gap == 0 and models[0].unit.lead is not others[0].unit.lead else gap

    def distance(self, unit: Unit, other: Unit) -> float:
        pair = frozenset((unit, other))
        if other in unit.foes:
            return 0.0
        if pair not in self._gaps and self.game.is_live:
            prompt = Prompt(f"How far is {self._name(unit)} from {self._name(other)}?", ["A house rule needs to know."])
            field = Counter("Inches, rounded up", "inches", asking.USUAL_RANGE, MOST_INCHES)
            self._gaps[pair] = insist(self.game, prompt, [field])["inches"]
        return self._gaps.get(pair, inf)

    def free_move(self, rule: str, unit: Unit, inches: float) -> Step[None]:
        yield from ()
        self.game.emit(Did(rule, unit.id, f'may move {inches:g}"'))

    # Shooting

    def _cover_fields(self, target: Unit) -> list[Field]:
        cover = self.game.rules[Cover]
        saves = sorted({cover.usual_cover, *cover.saves.values()} - {NO_SAVE}, reverse=True)
        choices = [(NO_SAVE, "None"), *[(save, f"{save}+") for save in saves]]
        fields: list[Field] = [
            Pick("Cover, if half is hidden" if target.is_big else "Cover", "cover", NO_SAVE, choices)
        ]
        if (count := len(target.squad)) > 1:
            fields.append(Counter("Models that have that cover", "covered", count, count, shows_most=True))
        return fields

    def shot_fields(self, unit: Unit, target: Unit) -> list[Field]:
        armed = [model for model in unit.squad if model.profile.guns]
        fields, firers = asking.range_fields(lots_of(armed))
        fields += self._cover_fields(target)
        if target.is_vehicle:
            fields.append(Pick("Facing struck", "facing", FRONT, _FACINGS))
            fields.append(Toggle("The facing that the firers stand in is hidden", "glimpsed", False))
        with self.game.supposing:
            weapons = [weapon for model in armed for gun in model.profile.guns for weapon in gun.modes]
            if not all(self.game.ask.needs_sight(weapon, True) for weapon in weapons):
                fields.append(Toggle("The target is out of sight", "unseen", False))
        return fields + firers

    def take_aim(self, unit: Unit, target: Unit, values: Values) -> None:
        """`values` are for `shot_fields`."""
        ranges = asking.ranges_from(lots_of([model for model in unit.squad if model.profile.guns]), values)
        self._ranges[unit, target] = ranges
        nearest = self._gaps[frozenset((unit.transport or unit, target))] = min(ranges.values(), default=inf)
        sees, facing = not values.get("unseen"), values.get("facing", FRONT)
        self.stated = Stated(
            nearest, values["cover"], values.get("covered"), sees, facing, bool(values.get("glimpsed"))
        )

    def pick_firers(self, unit: Unit, armed: list[Model], target: Unit) -> Step[list[Model]]:
        """A shot that a house rule gives has not been measured yet."""
        yield from ()
        if armed and (unit, target) not in self._ranges:
            prompt = Prompt(f"{self._name(unit)} shoots at {self._name(target)}", side=unit.side)
            self.take_aim(unit, target, insist(self.game, prompt, self.shot_fields(unit, target)))
        return armed

    def sighting(self, unit: Unit, firers: list[Model], target: Unit) -> Sighting:
        aims, saves = super().sighting(unit, firers, target)
        ranges = self._ranges.get((unit, target), {})
        return Sighting(
            {model: aim._replace(range=ranges[model.id]) for model, aim in aims.items() if model.id in ranges}, saves
        )

    def blasts(self, strike: Strike, firers: list[tuple[Model, Aim]], blind: bool) -> list[Splash]:
        game, splashes = self.game, []
        is_barrage = not game.ask.needs_sight(strike.weapon, True)
        for at, (_, aim) in enumerate(firers):
            if is_barrage and at:
                roll = rolls.SCATTER.but(rule="barrage", needs=game.rules[Blast].stays_on)
                is_hit = game.roll(roll, strike, strike.attacker.id).passed
                where = "lands against any earlier one" if is_hit else "lands against the first, where the arrow points"
            else:
                inches = scatter(game, strike, aim.sees, blind)
                where = f'scatters {inches}" the way the arrow points' if inches else "lands where it was aimed"
            game.emit(Did("blast", strike.attacker.id, f"fires a blast, which {where}"))
            splashes += self._under(strike, f"{strike.weapon.name}: the blast {where}", is_blast=True)
        return splashes

    def templates(self, strike: Strike, firers: list[tuple[Model, Aim]]) -> list[Splash]:
        words = f"{strike.weapon.name}: place the template"
        return [splash for _ in firers for splash in self._under(strike, words, is_blast=False)]

    def _under(self, strike: Strike, words: str, is_blast: bool) -> list[Splash]:
        """The target first, and then any others, one at a time."""
        state, splashes = self.game.state, []
        others = [*state.squads(1 - strike.attacker.side), *state.squads(strike.attacker.side)]
        unit: Unit | None = strike.target
        while unit:
            others = [each for each in others if each is not unit]
            is_target, count = unit is strike.target, len(unit.squad)
            fields: list[Field] = [Counter(f"{self._name(unit)}: models under it", "under", 1, count, shows_most=True)]
            if unit.is_vehicle and is_blast:
                fields.append(Toggle("The hole is over the hull", "centred", True))
            if unit.is_vehicle:
                fields.append(Pick("Facing struck", "facing", self.stated.facing, _FACINGS))
            if is_blast and not is_target:
                fields += self._cover_fields(unit)[:1]
            values = insist(self.game, Prompt(words, side=strike.attacker.side), [*fields, self._another(others)])
            saves = None if is_blast and is_target else [values["cover"]] * count if is_blast else []
            is_off = not values.get("centred", True)
            splashes.append(Splash(unit, values["under"], values.get("facing", FRONT), is_off, saves))
            unit = None if values["other"] == _NOBODY else state.units[values["other"]]
        return splashes

    def _another(self, units: list[Unit], label: str = "Another unit that it touches") -> Pick:
        return Pick(label, "other", _NOBODY, [(_NOBODY, "None"), *[(unit.id, self._name(unit)) for unit in units]])

    # Vehicles

    def explosion(self, model: Model) -> list[Splash]:
        state, inches = self.game.state, self.game.roll(rolls.EXPLOSION, model, model.unit.id).total
        near = [unit for side in (0, 1) for unit in state.squads(side) if not unit.is_vehicle]
        prompt = Prompt(f'{self._name(model.unit)} explodes. How many models are within {inches}"?')
        fields = [Counter(self._name(unit), str(unit.id), 0, len(unit.squad), shows_most=True) for unit in near]
        values = insist(self.game, prompt, fields) if near else {}
        return [Splash(unit, values[str(unit.id)]) for unit in near if values[str(unit.id)]]

    def offer_exit(self, transport: Unit, acts_freely: bool, may_charge: bool) -> Step[bool]:
        yield from ()
        return self.gets_out

    def bail_out(self, passengers: Unit, hull: Model, exploded: bool) -> Step[list[Model]]:
        yield from ()
        lots = lots_of(passengers.squad)
        prompt = Prompt(f"{self._name(passengers)} must get out", ["Those with no room are lost."], passengers.side)
        placed = asking.counted(lots, insist(self.game, prompt, asking.counters(lots, "set down")))
        return [model for model in passengers.squad if model not in placed]

    # Moves

    def allowance(self, unit: Unit, pace: Pace, is_difficult: bool) -> tuple[float, bool]:
        """How far a squad may go, and whether terrain had a say in that."""
        game = self.game
        slowing = slowing_of(game, unit, pace) if is_difficult or game.ask.is_hampered(unit, False) else None
        return slowed_inches(game, unit, pace, slowing) if slowing else pace.inches, bool(slowing)

    def charge(self, unit: Unit, target: Unit) -> Step[tuple[list[Unit], bool]]:
        yield from ()
        game = self.game
        inches, is_tested = self.allowance(unit, game.ask.charge_pace(unit, ON_FOOT), self.stated.through_terrain)
        others = [each for each in game.state.squads(target.side) if each is not target]
        fields = Toggle(f"It reaches {self._name(target)}", "reaches", True), self._another(others, "It also reaches")
        values = insist(game, Prompt(f'{self._name(unit)} may charge {inches:g}"', side=unit.side), fields)
        reached = [target, *[each for each in others if each.id == values["other"]]]
        return reached if values["reaches"] else [], is_tested

    def close_in(self, rule: str, unit: Unit, foes: list[Unit], inches: float) -> Step[None]:
        yield from ()
        self.game.emit(Did(rule, unit.id, f'moves up to {inches:g}" towards contact'))

    def line_up(self, squads: list[Unit]) -> Step[None]:
        yield from ()
        lots = [
            (f"{self._name(squad)}, {name}", lot)
            for squad in squads
            for name, lot in lots_of([model for model in squad.squad if model.profile.weapon_skill])
        ]
        prompt = Prompt("Who can strike?", ["Models in base contact, and those that support them."])
        self._strikers = asking.counted(lots, insist(self.game, prompt, asking.counters(lots, "engaged"), "Fight"))

    def engaged(self, unit: Unit) -> dict[Model, tuple[Unit, ...]]:
        return {model: foes for model, foes in super().engaged(unit).items() if model in self._strikers}

    def consolidate(self, unit: Unit) -> Step[None]:
        yield from self.free_move("consolidation", unit, self.game.roll(rolls.CONSOLIDATE, unit, unit.id).total)

    def break_off(self, unit: Unit) -> Step[bool]:
        yield from self.free_move("hit-and-run", unit, self.game.roll(rolls.BREAK_OFF, unit, unit.id).total)
        return True

    def fall_back(self, unit: Unit, from_melee: bool) -> Step[bool]:
        yield from ()
        words = f'falls back {self.game.roll(rolls.FALL_BACK, unit, unit.id).total}"'
        self.game.emit(Did("fall-back", unit.id, words))
        prompt = Prompt(f"{self._name(unit)} {words}", ["It is lost if it reaches its edge, or is trapped."], unit.side)
        return is_so(self.game, prompt, "Still on the table", "Lost")


def table_of(game: Battle) -> RealTable:
    space = game.state.space
    assert isinstance(space, RealTable)
    return space
