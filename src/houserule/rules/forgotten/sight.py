"""Who detects whom: arcs, light, stealth and spirit vision."""

from math import inf
from typing import Annotated

from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Inches, Modifier, Rule, Share, rule
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.events import tell
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.profiles import DRONE, FLASHLESS, POSSESSED
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.state import CAUTIOUS, SHOWN, STATIONARY, Model, Team
from houserule.rules.forgotten.stats import has_quality
from houserule.rules.forgotten.subjects import Attack, Pair, Sighting, Wielding
from houserule.table.station import Light, Line, Pose

ALL_ROUND = 360
NO_SENSE = -1.0


@rule("vision-arc")
class VisionArc(Rule):
    """A model sees 180 degrees, cannot attack or react to what it does not see, and is easier to hit unawares."""

    degrees: Annotated[int, Between(10, 360)] = 180
    unseen_bonus: Modifier = 1

    def vision_arc(self, game: Battle, model: Model, usual: int) -> int:
        return self.degrees

    def hit_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        return usual.plus(self.unseen_bonus) if attack.situation.unseen else usual

    throw_roll = strike_roll = hit_roll


@rule("visibility")
class Visibility(Rule):
    """Sight reaches 12" into low visibility, steam or fog, and 6" into darkness."""

    low_visibility: Inches = 12.0
    darkness: Inches = 6.0

    def detection_range(self, game: Battle, sighting: Sighting, usual: float) -> float:
        light = game.ask.light_on(sighting, sighting.light)
        if light == "dark":
            usual = min(usual, self.darkness)
        if light == "dim" or game.ask.is_fogged(sighting, sighting.crosses_fog):
            usual = min(usual, self.low_visibility)
        return usual


@rule("stealth")
class Stealth(Rule):
    """A stationary or cautious target in cover is detected at half the range, and at 18" at most."""

    share: Share = 0.5
    most: Inches = 18.0
    stationary_needs_cover: bool = True

    def detection_range(self, game: Battle, sighting: Sighting, usual: float) -> float:
        if sighting.pace == STATIONARY:
            is_stealthy = sighting.in_cover or not self.stationary_needs_cover
        else:
            is_stealthy = sighting.in_cover and sighting.pace == CAUTIOUS
        if not is_stealthy:
            return usual
        return self.most if usual == inf else min(self.most, self.share * usual)


@rule("light-sources")
class LightSources(Rule):
    """A light cancels gloom and darkness in its radius, and most guns show their firer until its next activation."""

    clears_fog: bool = True
    """For a target that stands in both the fog and the light. The author counts steam as low visibility."""

    def light_on(self, game: Battle, sighting: Sighting, usual: Light) -> Light:
        return "lit" if sighting.is_lit else usual

    def is_fogged(self, game: Battle, sighting: Sighting, usual: bool) -> bool:
        return usual and not (self.clears_fog and sighting.is_lit and sighting.stands_in_fog)

    def detection_range(self, game: Battle, sighting: Sighting, usual: float) -> float:
        return inf if sighting.has_fired else usual

    def flashes(self, game: Battle, wielding: Wielding, usual: bool) -> bool:
        weapon = wielding.weapon
        return usual or (
            weapon.kind == "gun" and FLASHLESS not in game.ask.weapon_qualities(wielding, weapon.qualities)
        )

    def may_shine(self, game: Battle, model: Model, usual: bool) -> bool:
        return usual or model.profile.light > 0

    def team_activates(self, game: Battle, team: Team) -> None:
        for model in team.models:
            model.statuses.pop(SHOWN, None)


@rule("light-switches", origin="ours", needs="light-sources")
class LightSwitches(Rule):
    """A carried light starts off, and may be switched after its bearer's move. Without this it is always on."""


@rule("spirit-vision")
class SpiritVision(Rule):
    """The possessed detect the living within 12", all round and through anything."""

    inches: Inches = 12.0

    def senses_within(self, game: Battle, pair: Pair, usual: float) -> float:
        if has_quality(game, pair.watcher, POSSESSED) and not has_quality(game, pair.target, DRONE):
            return max(usual, self.inches)
        return usual


def shine(game: Battle, model: Model, is_on: bool) -> None:
    model.is_shining = is_on
    game.state.station.carry_light(model.id, model.profile.light if is_on else 0.0)


def put(game: Battle, model: Model, pose: Pose) -> None:
    """Moves or turns a model, which reopens every argument over an arc that it is party to."""
    state = game.state
    state.station.place(model.id, pose)
    if state.disputes:
        state.disputes = [dispute for dispute in state.disputes if model.id not in dispute[:2]]


def is_in_arc(game: Battle, watcher: Model, other: Model, off_facing: float, degrees: int) -> bool:
    """Exactly on the line, the players roll off. Until they have, a bot supposes that it is in the arc."""
    if 2 * off_facing != degrees or degrees == ALL_ROUND or VisionArc not in game.rules:
        return 2 * off_facing <= degrees
    for first, second, verdict in game.state.disputes:
        if first == watcher.id and second == other.id:
            return bool(verdict)
    if not game.is_live:
        return True
    is_in = game.roll_off(rolls.ARC) == watcher.side
    game.state.disputes.append([watcher.id, other.id, int(is_in)])
    tell(game, VisionArc.id, watcher, f"{'wins' if is_in else 'loses'} the roll-off to have in its arc", other)
    return is_in


def is_in_cover(game: Battle, line: Line) -> bool:
    return line.cover <= game.rules[Cover].within


def detects(game: Battle, watcher: Model, target: Model, line: Line, pose: Pose | None = None) -> bool:
    """`line` runs from the watcher to the target, which is at `pose` if not where it stands. The downed see nothing."""
    if watcher.harm:
        return False
    if line.distance <= game.ask.senses_within(Pair(watcher, target), NO_SENSE):
        return True
    if not line.is_clear:
        return False
    degrees = game.ask.vision_arc(watcher, ALL_ROUND)
    if 2 * line.off_facing > degrees:
        return False
    station = game.state.station
    is_lit = line.is_lit or target.is_shining
    stands_in_fog = line.crosses_fog and is_lit and station.is_in_fog(pose or station.pose(target.id))
    showing = is_lit, line.crosses_fog, stands_in_fog, is_in_cover(game, line), target.pace, SHOWN in target.statuses
    if line.distance > game.ask.detection_range(Sighting(watcher, target, station.light, *showing), inf):
        return False
    return is_in_arc(game, watcher, target, line.off_facing, degrees)


def spotters(game: Battle, watchers: list[Model], target: Model) -> list[Model]:
    """Those that detect the target where it stands."""
    station = game.state.station
    lines = station.lines_to([watcher.id for watcher in watchers], station.pose(target.id))
    return [watcher for watcher, line in zip(watchers, lines, strict=True) if detects(game, watcher, target, line)]
