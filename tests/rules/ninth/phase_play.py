"""Playing whole phases of a skirmish, and reading back who acted."""

from houserule.rules.common.phases import in_order
from houserule.rules.ninth import statuses as st
from tests.rules.ninth.skirmish import trooper, unit


def phases(*names):
    """A procedure that plays the named phases through."""

    def play(game):
        agenda = game.state.agenda
        with game.supposing:
            programme = in_order(game.ask.turn_phases(None, ()))
        for name in names:
            agenda.phase, agenda.queue = name, None
            yield from agenda.advance(game, programme)
            while agenda.queue is not None:
                yield from agenda.advance(game, programme)

    return play


def lone(name, *kit, **stats):
    return unit(name, trooper(*kit, **stats))


def squad(name, size, *kit, **stats):
    return unit(name, [trooper(*kit, **stats)] * size)


def engage(skirmish, name, *foes):
    skirmish.state.engage(skirmish[name], [*skirmish[name].foes, *(skirmish[foe] for foe in foes)])
    return skirmish


def has_charged(skirmish, name, *targets):
    skirmish.state.mark(skirmish[name], st.CHARGED)
    skirmish[name].charged = [skirmish[target].id for target in targets]
    return engage(skirmish, name, *(target for target in targets if skirmish[target] not in skirmish[name].foes))


def asked(skirmish, topic):
    """The names of the units that were put a decision, in order."""
    return [skirmish.state.units[each.unit].name for each in skirmish.asked if each.topic == topic]


def attackers(skirmish):
    return [skirmish.state.units[event.unit].name for event in skirmish.events("attacked")]


def offered(skirmish, topic):
    return [option.label for each in skirmish.asked if each.topic == topic for option in each.options]


def by_unit(skirmish, **wanted):
    """An answer that takes, for each named unit, the option with that label or kind, and otherwise the default."""

    def answer(decision):
        word = wanted.get(skirmish.state.units[decision.unit].name)
        return next(at for at, each in enumerate(decision.options) if word in (None, each.kind, each.label))

    return answer


def gap(skirmish, one, other):
    return skirmish.table.gap(skirmish[one].ids, skirmish[other].ids)
