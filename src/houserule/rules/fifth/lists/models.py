"""One model, from all that its profile, its unit and its own entry say of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.armoury import Armoury, Arms
from houserule.rules.fifth.lists.schema import MOST_WEAPONS, ProfileForm
from houserule.rules.fifth.lists.sizes import resized, usual_size
from houserule.rules.fifth.lists.words import Vocabulary
from houserule.rules.fifth.profiles import NO_SAVE, NONE, Armour, Gun, Hold, Profile

ALL_ROUND, HULL, LEFT, RIGHT = (360, 0), (45, 0), (180, 90), (180, 270)
# The arc and bearing of each gun that a key of the list gives.
MOUNTS = {
    "weapons": [ALL_ROUND],
    "turret": [ALL_ROUND],
    "hull": [HULL],
    "sponsons": [LEFT, RIGHT],
    "left_sponson": [LEFT],
    "right_sponson": [RIGHT],
}

_LISTS = {"rules", "wargear", "without", "unmodelled", *MOUNTS}
_WALKER_STATS = ("weapon_skill", "ballistic_skill", "strength", "initiative", "attacks")
_BODY_STATS = ("toughness", "wounds", "leadership", "save")
_GAITS = (q.JUMP_INFANTRY, q.JET_PACK, q.BIKE, q.JETBIKE, q.BEAST)


@dataclass
class _Kit:
    qualities: set[str] = field(default_factory=set)
    arms: list[tuple[Arms, tuple[int, int]]] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)


class Outfitter:
    """Makes models from layers of keys. A later layer's stats and type replace an earlier one's, and lists add up."""

    def __init__(self, armoury: Armoury, vocabulary: Vocabulary) -> None:
        self._armoury = armoury
        self._vocabulary = vocabulary

    def make(self, name: str, layers: Sequence[ProfileForm]) -> tuple[Profile, list[str]]:
        """The model, and what games ignore of it."""
        stats = _stats(layers)
        kit = _Kit()
        with at("type"):
            kit.qualities.update(quality for word in stats.type for quality in self._vocabulary.of_model(word))
        for layer in layers:
            self._equip(kit, layer)
        if len(kit.arms) > MOST_WEAPONS:
            raise HouseruleError(f"a model carries at most {MOST_WEAPONS} weapons.")
        armour = _armour(stats)
        qualities = _vehicle_type(kit.qualities) if armour else _body_type(kit.qualities, stats)
        if not armour and any(mount != ALL_ROUND for _, mount in kit.arms):
            raise HouseruleError("only a vehicle has a hull or sponsons. List these under `weapons`.")
        model = _with_stats(name, stats, armour, qualities)
        model = replace(
            model,
            hold=_hold(stats, qualities),
            guns=tuple(Gun(arms.name, arms.modes, *mount) for arms, mount in kit.arms if arms.modes[0].type != "melee"),
            melee=tuple(arms.modes[0] for arms, _ in kit.arms if arms.modes[0].type == "melee"),
        )
        return model, [*kit.unmodelled, *(note for arms, _ in kit.arms for note in arms.unmodelled)]

    def _equip(self, kit: _Kit, layer: ProfileForm) -> None:
        with at("without"):
            for word in layer.without:
                self._remove(kit, word)
        with at("rules"):
            kit.qualities.update(quality for word in layer.rules for quality in self._vocabulary.of_model(word))
        with at("wargear"):
            for word in layer.wargear:
                meaning = self._vocabulary.meaning(word)
                if meaning is not None and not self._armoury.find(word):
                    kit.qualities.update(self._vocabulary.of_model(word))
                elif self._armoury.find(word) or self._armoury.find(spellings.copies(word)[1]):
                    kit.arms += [(arms, ALL_ROUND) for arms in self._weapons(word)]
                else:
                    cause = unknown("wargear", word, [*self._armoury.names, *self._armoury.wargear, *q.GRENADES]).cause
                    raise HouseruleError(f"{cause} Wargear that games should ignore goes in `unmodelled`.")
        for key, mounts in MOUNTS.items():
            with at(key.replace("_", "-")):
                kit.arms += [(arms, m) for m in mounts for word in getattr(layer, key) for arms in self._weapons(word)]
        kit.unmodelled += layer.unmodelled

    def _weapons(self, written: str) -> list[Arms]:
        count, name = (1, written) if self._armoury.find(written) else spellings.copies(written)
        arms = self._armoury.take(name)
        # Claws in the plural are a pair, which is worth an attack.
        if count == 1 and q.CLAW in arms.modes[0].qualities and name[-1] in "sS" and not self._vocabulary.literal:
            count = 2
        return [arms] * count

    def _remove(self, kit: _Kit, word: str) -> None:
        carried = [arms.name for arms, _ in kit.arms]
        meaning = set(self._vocabulary.meaning(word) or ())
        if name := spellings.match(word, carried):
            kit.arms = [(arms, mount) for arms, mount in kit.arms if arms.name != name]
        elif meaning & kit.qualities:
            kit.qualities -= meaning
        else:
            raise unknown("weapon or rule to go without", word, [*carried, *sorted(kit.qualities)])


def _stats(layers: Sequence[ProfileForm]) -> ProfileForm:
    values: dict[str, object] = {}
    for layer in layers:
        if layer.armour:
            values |= layer.armour._asdict()
        if layer.save and layer.save.invulnerable < NO_SAVE:
            values["invulnerable"] = layer.save.invulnerable
        values |= {
            key: getattr(layer, key) for key in layer.model_fields_set & ProfileForm.model_fields.keys() - _LISTS
        }
    return ProfileForm().model_copy(update=values)


def _armour(stats: ProfileForm) -> Armour | None:
    if stats.front and stats.side and stats.rear:
        return Armour(stats.front, stats.side, stats.rear)
    if stats.front or stats.side or stats.rear:
        raise HouseruleError('give front, side and rear armour, as in armour = "13/11/10".')
    return None


def _vehicle_type(written: set[str]) -> frozenset[str]:
    if unfit := sorted(written & {*_GAITS, q.MONSTROUS, q.SWARM, q.CHARACTER}):
        raise HouseruleError(f"a model with armour values cannot be {unfit[0]!r}.")
    if q.ARTILLERY in written:
        if unfit := sorted(written & {q.WALKER, *q.VEHICLE_QUALITIES}):
            raise HouseruleError(f"an artillery gun cannot be {unfit[0]!r}.")
        return frozenset(written - {q.VEHICLE})
    if q.WALKER in written and (unfit := sorted(written & {q.TANK, q.FAST, q.SKIMMER})):
        raise HouseruleError(f"a walker cannot be {unfit[0]!r}.")
    return frozenset(written | {q.VEHICLE})


def _body_type(written: set[str], stats: ProfileForm) -> frozenset[str]:
    if unfit := sorted(written & {q.VEHICLE, q.WALKER, *q.VEHICLE_QUALITIES}):
        raise HouseruleError(f'{unfit[0]!r} is for vehicles, and this model has no armour, as in armour = "13/11/10".')
    # The crew of an artillery unit are infantry.
    qualities = written - {q.ARTILLERY}
    if stats.toughness and stats.toughness.mounted:
        qualities.add(q.BIKE)
    for special, general in ((q.JETBIKE, q.BIKE), (q.JET_PACK, q.JUMP_INFANTRY)):
        if special in qualities:
            qualities.discard(general)
    gaits = [gait for gait in _GAITS if gait in qualities]
    if len(gaits) > 1:
        raise HouseruleError(f"a model moves in one way, not as both {gaits[0]!r} and {gaits[1]!r}.")
    return frozenset(qualities)


def _with_stats(name: str, stats: ProfileForm, armour: Armour | None, qualities: frozenset[str]) -> Profile:
    if armour and stats.save == (NO_SAVE, NO_SAVE):
        stats = stats.model_copy(update={"save": None})
    if not armour:
        _require(stats, (*_WALKER_STATS, *_BODY_STATS))
    elif unfit := [
        _key(stat) for stat in (*_BODY_STATS, "invulnerable") if stat != "leadership" and getattr(stats, stat)
    ]:
        raise HouseruleError(f"a model with armour values has no {' or '.join(unfit)}.")
    elif q.WALKER in qualities:
        _require(stats, _WALKER_STATS)
    elif stats.weapon_skill or stats.attacks not in (None, NONE):
        raise HouseruleError('a vehicle with WS or A is a walker. Write type = "Walker".')
    elif q.VEHICLE in qualities:
        _require(stats, ["ballistic_skill"])
    save = stats.save.armour if stats.save else NO_SAVE
    invulnerable = stats.invulnerable or NO_SAVE
    bulky = (save == 2 and invulnerable < NO_SAVE) or (q.CHARACTER not in qualities and (stats.wounds or 1) > 2)
    return Profile(
        name,
        resized(usual_size(qualities, armour, bulky=bulky), stats.base, stats.height),
        weapon_skill=stats.weapon_skill or 0,
        ballistic_skill=stats.ballistic_skill or 0,
        strength=stats.strength or 0,
        toughness=stats.toughness.value if stats.toughness else 0,
        wounds=stats.wounds or 1,
        initiative=stats.initiative or 0,
        attacks=stats.attacks or NONE,
        leadership=stats.leadership or 10,
        save=save,
        invulnerable=invulnerable,
        armour=armour,
        qualities=qualities,
    )


def _require(stats: ProfileForm, needed: Sequence[str]) -> None:
    missing = [_key(stat) for stat in ProfileForm.model_fields if stat in needed and getattr(stats, stat) is None]
    if missing:
        raise HouseruleError(f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing.")


def _key(stat: str) -> str:
    return ProfileForm.model_fields[stat].alias or stat


def _hold(stats: ProfileForm, qualities: frozenset[str]) -> Hold | None:
    if stats.capacity is None and (stats.fire_points or stats.doors):
        raise HouseruleError("fire points and doors are for a transport. Give its `capacity`.")
    if not stats.capacity:
        return None
    if q.VEHICLE not in qualities:
        raise HouseruleError("only a vehicle has a transport capacity.")
    hold = Hold(stats.capacity, stats.fire_points or 0)
    return hold._replace(doors=stats.doors or hold.doors)
