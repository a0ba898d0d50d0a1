"""What a hit does to body and nerve."""

from typing import Annotated

from houserule.engine.events import Destroyed
from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Count, Rule, rule
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.events import ModelStatus, WentOut, tell
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.sight import shine
from houserule.rules.forgotten.state import HOLDING, OUT, SHOCKED, STATIONARY, UNTIL_LIFTED, UP, Model
from houserule.rules.forgotten.stats import D10Target, physique_test
from houserule.rules.forgotten.subjects import CLOSE_QUARTERS, FALL, Attack, Exchange, Nerve, Stance


@rule("damage", origin="ours", essential=True)
class Damage(Rule):
    """Attack against Defence downs a model, or puts it out by 3 or more or if it is down. It gets up on Physique."""

    double: D10Target = 2
    greater: D10Target = 4
    equal: D10Target = 6
    less: D10Target = 8
    half: D10Target = 10
    out_margin: Count = 3


@rule("shock", needs="will")
class Shock(Rule):
    """Two or more misses by 1 or hits that do no damage, in one attack, force a shock test."""

    scares: Annotated[int, Between(1, 20)] = 2
    near_miss: Annotated[int, Between(0, 9)] = 1
    one_hit_is_enough: bool = False
    """Whether "two or more" is said of the misses alone."""

    def forces_shock(self, game: Battle, exchange: Exchange, usual: bool) -> bool:
        if exchange.attack.way in (CLOSE_QUARTERS, FALL):
            return usual
        is_scared = exchange.near_misses + exchange.harmless_hits >= self.scares
        return usual or is_scared or (self.one_hit_is_enough and exchange.harmless_hits > 0)


@rule("will", origin="ours")
class Will(Rule):
    """A shock test is a Will test, also taken when a team-mate goes out. After a failure a model only seeks cover."""

    def may_attack(self, game: Battle, stance: Stance, usual: bool) -> bool:
        return usual and SHOCKED not in stance.model.statuses

    def must_seek_cover(self, game: Battle, model: Model, usual: bool) -> bool:
        return usual or SHOCKED in model.statuses

    def model_goes_out(self, game: Battle, model: Model) -> None:
        for mate in model.team.standing:
            if SHOCKED not in mate.statuses:
                tell(game, self.id, mate, "is shaken by the loss")
                nerve = Nerve(mate, game.ask.is_out_of_contact(mate, False))
                if not game.throw(shock_test(game, nerve), mate.unit).passed:
                    shock(game, mate)


def damage_roll(game: Battle, attack: Attack) -> Roll:
    """A fall is at 1:1, whatever the Defence."""
    table = game.rules[Damage]
    defence = game.ask.defence(attack, attack.target.profile.defence)
    rating = defence if attack.way == FALL else game.ask.attack_rating(attack, attack.weapon.attack)
    if rating == defence:
        needs = table.equal
    elif rating > defence:
        needs = table.double if rating >= 2 * defence else table.greater
    else:
        needs = table.half if 2 * rating <= defence else table.less
    return game.shape(rolls.DAMAGE.needing(needs), attack)


def shock_test(game: Battle, nerve: Nerve) -> Roll:
    return game.shape(rolls.SHOCK.needing(game.ask.will(nerve.model, nerve.model.profile.will)), nerve)


def shock(game: Battle, model: Model, rule_id: str = Will.id, until: int = UNTIL_LIFTED) -> None:
    """Puts the model in shock."""
    if SHOCKED not in model.statuses:
        model.statuses.grant(SHOCKED, until)
        game.emit(ModelStatus(rule_id, model.unit, SHOCKED, model.name))


def hurt(game: Battle, model: Model, harm: int, by: Model, at_close_quarters: bool = False) -> None:
    """Downs a model, or puts it out."""
    state = game.state
    model.harm, model.pace = harm, STATIONARY
    model.statuses.pop(HOLDING, None)
    if harm < OUT:
        game.emit(ModelStatus(Damage.id, model.unit, "down", model.name))
        return
    model.statuses.clear()
    state.restored()
    if state.board:
        shine(game, model, False)
        state.board.remove(model.id)
    loss = 1, (model.member,), model.profile.points
    game.emit(WentOut(Damage.id, model.unit, by.unit, *loss, model.name, at_close_quarters))
    if all(each.harm == OUT for each in state.models if each.unit == model.unit):
        game.emit(Destroyed(Damage.id, model.unit))


def try_to_get_up(game: Battle, model: Model) -> None:
    """In place of a downed model's action."""
    if game.throw(physique_test(game, rolls.GET_UP, model), model.unit).passed:
        model.harm = UP
    tell(game, Damage.id, model, "stays down" if model.harm else "gets up")
