"""Psychic tests, and the perils of taking them."""

from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Rule, rule
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import hazard, suffer
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Model
from houserule.rules.fifth.subjects import IGNORES_ARMOUR, Blow, Shot

PERILS = hazard("Perils of the warp", IGNORES_ARMOUR)


@rule("psychic-tests")
class PsychicTests(Rule):
    """One power a turn, on a Leadership test. A double 1 or 6 costs a wound, against which saves are re-rolled."""

    def manifests(self, game: Battle, psyker: Model) -> tuple[bool, bool]:
        if st.HAS_CAST in psyker.statuses:
            return False, False
        psyker.statuses.grant(st.HAS_CAST, game.state.tick)
        result = game.roll(rolls.PSYCHIC.needing(psyker.profile.leadership), psyker, psyker.unit.id)
        return result.passed, rolls.PERILS in result.triggers

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        return 0 if q.PSYCHIC in shot.weapon.qualities and st.HAS_CAST in shot.model.statuses else usual

    def save_roll(self, game: Battle, blow: Blow, usual: Roll) -> Roll:
        return usual.but(reroll="passes") if blow.strike.weapon is PERILS else usual


def suffer_perils(game: Battle, psyker: Model, melee: bool = False) -> Step[None]:
    yield from suffer(game, "psychic-tests", [psyker], PERILS, 1, melee=melee)
