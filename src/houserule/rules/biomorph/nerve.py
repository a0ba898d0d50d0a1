"""The patch's changes to rallying, and to standing before a tank."""

from typing import Literal

from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Rule, Share, rule
from houserule.rules.fifth.casualties import heir_of
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import fall_back
from houserule.rules.fifth.special_rules import is_fearless
from houserule.rules.fifth.subjects import Nerve, Shock
from houserule.rules.fifth.tabletop.tank_shock import death_or_glory, stands_firm


@rule("easy-rally", replaces="regroup")
class EasyRally(Rule):
    """Above half strength or with an HQ character a unit always rallies. Others test, however near the enemy."""

    least_strength: Share = 0.5
    at_half: Literal["test", "automatic"] = "test"

    def regroup_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        unit = nerve.unit
        if nerve.cause != "charged" and not game.state.space.is_coherent(unit):
            return usual
        share = unit.strength_share
        is_strong = share > self.least_strength or (share == self.least_strength and self.at_half == "automatic")
        is_led = any(member.is_character and member.profile.role == "hq" for member in unit.members)
        return usual.but(rule=self.id, certain=True if is_strong or is_led else None)


@rule("early-death-or-glory", needs="tank-shock", replaces="death-or-glory")
class EarlyDeathOrGlory(Rule):
    """Death or glory is tried in place of the morale test. If it fails, the model dies and its unit falls back."""

    def meet_tank(self, game: Battle, shock: Shock) -> Step[bool]:
        members = shock.unit.members
        stops_tank = yield from death_or_glory(game, self.id, shock, spared=True)
        if stops_tank is None:
            yield from stands_firm(game, shock)
        elif not stops_tank and (rest := heir_of(shock.unit, members)) and not is_fearless(game, rest):
            yield from fall_back(game, rest)
        return bool(stops_tank)
