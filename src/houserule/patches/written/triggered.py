"""Rules that wait for something to happen, and may have a cost and a limit."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.cues import SLAIN, Cue, Forecast, Happening
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Rolled
from houserule.engine.glossary import NOBODY, Occasion, Span
from houserule.engine.hooks import only_for
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import naturals
from houserule.patches.written import tokens
from houserule.patches.written.doing import Call, Deed, for_side
from houserule.patches.written.phrases import one_of
from houserule.patches.written.quantities import bearer_of
from houserule.patches.written.scripts import Spread
from houserule.patches.written.standing import Hook
from houserule.patches.written.triggers import Trigger, occasion_of
from houserule.patches.written.wording import Battle, Check, Frame
from houserule.rules.common.actions import whether
from houserule.rules.common.events import Announced, Did

USUAL_WORTH = 0.009
"""To bots: of one of a counter that has no `worth`, when it is spent, as a share of the army's points."""
WORTH_ASKING = 0.01
"""What any optional rule is taken to cost, so that one which brings nothing is not used."""


class Cost(NamedTuple):
    """Each function takes the game and the occasion."""

    can_pay: Callable[[Battle, Occasion], bool]
    pay: Callable[[Battle, Occasion], None]
    price: Callable[[Battle, Occasion], float]
    is_from_purse: bool = False


class Limit(NamedTuple):
    times: int
    span: Span
    is_for_side: bool


class Dice(NamedTuple):
    """Which dice of a roll a rule acts for: those that passed, those that failed, or those of one natural."""

    passed: bool | None = None
    natural: int | None = None


def read_cost(frame: Frame, text: str) -> Cost:
    found, purse, counters = re.fullmatch(r"(\d{1,3}) ?(.*)", text), frame.glossary.purse, frame.words.counters
    if not found:
        raise HouseruleError('a cost is a number of something, such as "1 CP" or "2 favour".')
    number, names = int(found[1]), [*(purse.names if purse else ()), *counters]
    if not names:
        raise HouseruleError(
            f"{frame.words.game!r} has nothing to pay with. Give the patch a counter under [counters]."
        )
    word = one_of("thing to pay with", found[2] or names[0], names)
    if purse and word not in counters:
        frame.mentioned.add("side")
        side = tokens.acting_side
        return Cost(
            lambda game, occasion: purse.holds(game, side(game, occasion)) >= number,
            lambda game, occasion: purse.add(game, side(game, occasion), -number),
            lambda game, occasion: purse.price(game, side(game, occasion), number),
            is_from_purse=True,
        )
    counter = counters[word]
    find = bearer_of(frame, counter, "attacker" if counter.per == "weapon" else "unit")

    def can_pay(game: Battle, occasion: Occasion) -> bool:
        key, unit = find(game, occasion)
        return key is not None and tokens.count(game, counter, key, unit) - number >= counter.least

    def pay(game: Battle, occasion: Occasion) -> None:
        key, unit = find(game, occasion)
        if key is not None:
            tokens.set_count(game, counter, key, tokens.count(game, counter, key, unit) - number)

    return Cost(can_pay, pay, lambda game, _: number * (counter.worth or USUAL_WORTH * game.setup.armies[0].points))


def read_limit(text: str) -> Limit:
    found = re.fullmatch(
        r"(once|twice|\d{1,2}(?: times?)?) (?:per |each |in each )?(?:battle (?=round))?(\w+)"
        r"(?: (?:per|for each|each) (\w+))?",
        text,
    )
    if not found:
        raise HouseruleError('a limit reads like "once per turn", "3 times per game" or "once per phase per side".')
    times = {"once": 1, "twice": 2}.get(found[1]) or int(found[1].split()[0])
    span: Any = one_of("time", found[2].replace("battle", "game"), ("phase", "turn", "round", "game"))
    return Limit(times, span, one_of("bearer", found[3] or "unit", ("unit", "side", "army", "player")) != "unit")


def read_dice(text: str) -> Dice | None:
    """None if a `for-each` is not about dice."""
    if found := re.fullmatch(r"(?:natural |unmodified )?(\d{1,2})s?", text):
        return Dice(natural=int(found[1]))
    if re.fullmatch(r"fail(?:ure)?s?|miss(?:es)?", text):
        return Dice(passed=False)
    return Dice(passed=True) if re.fullmatch(r"success(?:es)?|pass(?:es)?|hits?", text) else None


@dataclass
class Triggered:
    frame: Frame
    trigger: Trigger
    script: Deed
    check: Check
    name: str
    spread: Spread | None = None
    dice: Dice | None = None
    is_optional: bool = False
    cost: Cost | None = None
    limit: Limit | None = None
    worth: float | None = None
    """To bots, in place of their own reckoning."""

    def hooks(self) -> dict[str, Hook]:
        hooks: dict[str, Hook]
        if self.trigger.at_cue:
            hooks = {"cued": only_for(self.trigger.cue, partial(self._cued))}
        else:
            hooks = {"happened": only_for(self.trigger.kind, partial(self._happened))}
        follows_choice = self.trigger.kind is Rolled or (self.trigger.at_cue and not self.trigger.is_time)
        follows_choice = follows_choice or self.trigger.per_model
        follows_choice = self.trigger.is_sought if self.is_optional else follows_choice
        return hooks | ({"foreseen": self._foreseen} if follows_choice else {})

    def _cued(self, game: Battle, cue: Cue) -> Step[None] | None:
        at_cue = self.trigger.at_cue
        return self._act(game, at_cue(game, cue), cue) if at_cue and cue.name == self.trigger.cue else None

    def _happened(self, game: Battle, happening: Happening) -> Step[None] | None:
        kind, at_event = self.trigger.kind, self.trigger.at_event
        if not (kind and at_event and isinstance(happening.event, kind)) or self.frame.rule in happening.causes:
            return None
        occasions = at_event(game, happening)
        return self._act(game, occasions * self._times(happening), None) if occasions else None

    def _times(self, happening: Happening) -> int:
        event = happening.event
        if not self.dice or not isinstance(event, Rolled) or not happening.roll:
            return 1
        if self.dice.natural is not None:
            return naturals(happening.roll, event.faces, event.count).count(self.dice.natural)
        return 0 if event.needs is None else event.outcome if self.dice.passed else event.count - event.outcome

    def _widened(self, game: Battle, occasions: list[Occasion]) -> Iterable[Occasion]:
        if not (self.trigger.is_time or self.spread):
            return occasions
        return (each for one in occasions for each in self._occasions(game, one))

    def _occasions(self, game: Battle, occasion: Occasion) -> Iterable[Occasion]:
        """A time is for each unit or side that the rule speaks of."""
        occasions, trigger, mentioned = [occasion], self.trigger, self.frame.mentioned
        if trigger.is_time:
            active = self.frame.glossary.active(game)
            sides = [0, 1] if active is None else [active, 1 - active]
            if active is not None and trigger.whose:
                sides = [sides[trigger.whose == "enemy"]]
            if "unit" in mentioned:
                units = self.frame.glossary.fielded(game)
                occasions = [Occasion(unit) for side in sides for unit in units if tokens.side_of(game, unit) == side]
            else:
                is_for_sides = "side" in mentioned and (active is None or trigger.whose or trigger.is_for_both)
                occasions = [Occasion(side=side) for side in (sides if is_for_sides else sides[:1])]
        return (each for one in occasions for each in self.spread(game, one)) if self.spread else occasions

    def _free_use(self, game: Battle, occasion: Occasion) -> tuple[object, str] | None:
        """The token for one of the uses that the limit allows, if any is left."""
        assert self.limit
        is_for_side = self.limit.is_for_side or occasion.unit == NOBODY
        bearer = f"side {tokens.acting_side(game, occasion)}" if is_for_side else occasion.unit
        uses = (f"{self.frame.rule} use {number}" for number in range(self.limit.times))
        return next(((bearer, use) for use in uses if not tokens.holds(self.frame.words, game, bearer, use)), None)

    def _applies(self, game: Battle, occasion: Occasion) -> bool:
        return bool(
            self.check(game, occasion)
            and (not self.limit or self._free_use(game, occasion))
            and (not self.cost or self.cost.can_pay(game, occasion))
        )

    def _act(self, game: Battle, occasions: list[Occasion], cue: Cue | None) -> Step[None]:
        rule = self.frame.rule
        for occasion in self._widened(game, occasions):
            if game.state.is_over or (cue and cue.is_called_off):
                return
            if not self._applies(game, occasion):
                continue
            call, side, unit = Call(game, occasion, cue), max(0, tokens.acting_side(game, occasion)), occasion.unit
            if self.is_optional:
                asker = unit if unit in self.frame.glossary.fielded(game) else NOBODY
                if not (yield from whether(rule, side, asker, rule, self.name, self._weigher(call, side))):
                    continue
                game.emit(
                    Announced(rule, f"{{side}} uses {self.name}", side)
                    if unit == NOBODY
                    else Did(rule, unit, f"uses {self.name}")
                )
            else:
                game.note(rule)
            if self.cost:
                self.cost.pay(game, occasion)
            if self.limit and (use := self._free_use(game, occasion)):
                tokens.give(self.frame.words, game, use[0], side, use[1], self.limit.span)
            game.own_up(rule)
            yield from self.script.do(call)

    def _weigher(self, call: Call, side: int) -> Callable[[Odds], Prospect]:
        def weigh(odds: Odds) -> Prospect:
            game, occasion, cue = call
            gain, calls_off = self.script.foresee(call, odds)
            if calls_off and cue and NOBODY not in (occasion.attacker, occasion.target):
                stake = self.frame.glossary.stake(game, odds, occasion.attacker, occasion.target, cue.name)
                gain -= calls_off * for_side(tokens.side_of(game, occasion.attacker), stake)
            price = WORTH_ASKING + (self.cost.price(game, occasion) if self.cost else 0.0)
            return Prospect(for_side(side, gain) if self.worth is None else self.worth, spends=price, distance=1.0)

        return weigh

    def _foreseen(self, game: Battle, forecast: Forecast, usual: Prospect) -> Prospect:
        """What the rule would do is a gain or a cost of the option's, and calling it off lowers the option's chance."""
        odds, name, subject, rolls = forecast
        trigger, glossary = self.trigger, self.frame.glossary
        cue: Cue | None
        if trigger.at_cue:
            if name != trigger.cue:
                return usual
            cue = Cue(name, subject)
            occasions, times = trigger.at_cue(game, cue), 1.0
        elif trigger.per_model:
            if SLAIN not in rolls:
                return usual
            count, chance = rolls[SLAIN]
            if not count:
                return usual
            attack = occasion_of(glossary, game, subject, name)
            attack = attack.for_target()
            attack.weapon = None
            occasions, times, cue = [attack], count * chance, None
        else:
            times, cue = sum(self._expected(*rolls[roll]) for roll in trigger.rolls if roll in rolls), None
            occasions = [occasion_of(glossary, game, subject, name)] if times else []
        for occasion in self._widened(game, occasions):
            if not self._applies(game, occasion):
                continue
            if self.is_optional:
                side = max(0, tokens.acting_side(game, occasion))
                taken = self._weigher(Call(game, occasion, cue), side)(odds)
                if side == tokens.side_of(game, occasions[0].unit):
                    usual = usual._replace(spends=usual.spends - max(0.0, taken.deals - taken.spends))
            else:
                gain, calls_off = self.script.foresee(Call(game, occasion, cue), odds)
                actor = occasion.unit if occasion.attacker == NOBODY else occasion.attacker
                gain = times * for_side(tokens.side_of(game, actor), gain)
                usual = usual._replace(spends=usual.spends - gain, chance=usual.chance * (1 - calls_off))
        return usual

    def _expected(self, count: float, chance: float) -> float:
        if not self.dice:
            return min(1.0, count)
        if self.dice.natural is not None:
            return count / self.frame.glossary.die
        return count * (chance if self.dice.passed else 1 - chance)
