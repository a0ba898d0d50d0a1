"""The patch's changes to movement and cover."""

from houserule.engine.rolls import Roll
from houserule.engine.rules import Inches, Modifier, Rule, Share, Sides, Target, rule
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.saves import BEST_SAVE, covered_share
from houserule.rules.fifth.state import FLAT_OUT_SPEED, Unit
from houserule.rules.fifth.subjects import Going, Shelter, Slowing
from houserule.table.terrain import CONTACT

_SURE_FOOTED = frozenset((q.MOVE_THROUGH_COVER, q.SKILLED_RIDER, q.DOZER_BLADE, q.JETBIKE, q.SKIMMER))
_JUMPING = frozenset((q.JUMP_INFANTRY, q.JET_PACK))


@rule("no-dangerous-terrain", needs="tabletop", removes="dangerous-terrain")
class NoDangerousTerrain(Rule):
    """Nobody takes dangerous terrain tests. Such ground is still difficult."""


@rule("flat-difficult-terrain", needs="tabletop", replaces="difficult-terrain")
class FlatDifficultTerrain(Rule):
    """Difficult terrain takes 2" off a move, 4" off a fast one and 6" off flat out, with no roll. Some lose nothing."""

    loss: Inches = 2
    fast_from: Inches = 12
    fast_loss: Inches = 4
    flat_out_loss: Inches = 6
    slows_jump_assault: bool = False

    def slowing(self, game: Battle, going: Going, usual: Slowing | None) -> Slowing | None:
        pace = going.pace
        jumps = not _JUMPING.isdisjoint(going.qualities) and not (pace.kind == "charge" and self.slows_jump_assault)
        if pace.flies or jumps or not _SURE_FOOTED.isdisjoint(going.qualities):
            return usual
        is_flat_out = pace.band == FLAT_OUT_SPEED or pace.needs_road
        loss = self.flat_out_loss if is_flat_out else self.fast_loss if pace.inches >= self.fast_from else self.loss
        return Slowing(max(0.0, pace.inches - loss))


@rule("terrain-contact", needs="flat-difficult-terrain")
class TerrainContact(Rule):
    """Terrain too far off to enter can still be reached. A base touching it is in it, for cover and for moving."""

    def halts_at_terrain(self, game: Battle, going: Going, usual: bool) -> bool:
        return True

    def terrain_margin(self, game: Battle, nothing: None, usual: float) -> float:
        return max(usual, CONTACT)


@rule("steady-run", needs="run")
class SteadyRun(Rule):
    """A run is D3+2". Any further dice for it are D3s too."""

    die: Sides = 3
    bonus: Modifier = 2

    def run_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(sides=self.die).plus(self.bonus)


@rule("cover-three-quarters", needs=("cover", "tabletop"))
class CoverThreeQuarters(Rule):
    """A unit needs three quarters of its models covered. Vehicles and monstrous creatures still need half hidden."""

    share: Share = 0.75

    def is_covered(self, game: Battle, shelter: Shelter, usual: bool) -> bool:
        return usual if shelter.unit.is_big else covered_share(shelter) >= self.share


@rule("big-target-cover", needs="vehicle-cover")
class BigTargetCover(Rule):
    """Cover is one worse for vehicles and monstrous creatures. Smoke and flat-out skimmers give 5+."""

    worse_by: Modifier = 1
    obscured: Target = 5

    def terrain_cover(self, game: Battle, shelter: Shelter, usual: int) -> int:
        return max(BEST_SAVE, min(NO_SAVE, usual + self.worse_by)) if shelter.unit.is_big else usual

    def obscured_save(self, game: Battle, unit: Unit, usual: int) -> int:
        return self.obscured


@rule("hidden-facing", needs=("vehicle-cover", "tabletop"))
class HiddenFacing(Rule):
    """A shot that can see only another facing hits that facing, against a 5+ save."""

    save: Target = 5

    def glimpsed_save(self, game: Battle, unit: Unit, usual: int) -> int:
        return self.save


@rule("cover-keeps-initiative", needs="tabletop", removes="assault-through-cover")
class CoverKeepsInitiative(Rule):
    """An assault through difficult terrain no longer drops anyone to Initiative 1."""
