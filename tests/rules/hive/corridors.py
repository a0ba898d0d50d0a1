"""Tiny scripted battles in a hive. Ours is the attacker, and it is our turn."""

from houserule.bots.players import StandardBot
from houserule.rules.fifth.morale import take_movement_phase
from houserule.rules.hive.encounters import come_to
from tests.rules.fifth.skirmish import Skirmish, gun, rulebook, trooper, unit, vehicle

standard = StandardBot().decide


def squad(name, count=5, *kit, **stats):
    return unit(name, [trooper(gun(), *kit, **stats)] * count)


def tank(name, *kit, **stats):
    return unit(name, vehicle("tank", *kit, **stats), role="heavy")


class Delve(Skirmish):
    def __init__(self, ours, theirs, turn=1, rules="hive", mission="kill-points", **switches):
        super().__init__(rulebook(rules, **switches), ours, theirs, terrain=(), mission=mission)
        self.hive = self.state.space
        self.state.turn, self.state.tick = turn, 2 * turn - 1

    def put(self, location, *names):
        """Squads of one side, at a location with no enemy."""
        for name in names:
            self.hive.put(self[name], location)
        return self

    def come(self, name, location, answers=None, **dice):
        def arriving(game, squad):
            return come_to(self.hive, "location-roll", squad, location, "moves to")

        return self.run(arriving, name, answers=answers, **dice)

    def engage(self, ours, theirs, width, location=3, **dice):
        self.put(location, *([theirs] if isinstance(theirs, str) else theirs))
        self.come(ours, location, width=[width], **dice)
        return self

    def move(self, name, to=None, answers=None, **dice):
        answers = {"move": "move", "shift": to and f"Location {to}"} | (answers or {})
        self.run(take_movement_phase, name, answers=answers, **dice)

    def at(self, name):
        return self.hive.at[self[name].id]

    def targets(self, name):
        squad = self[name]
        return [enemy.name for enemy in self.hive.targets(squad, self.state.squads(1 - squad.side), 24, False)]

    def last(self, topic):
        return next(decision for decision in reversed(self.asked) if decision.topic == topic)

    def offered(self, topic="shift"):
        """The locations of the last such decision."""
        return sorted(option.value for option in self.last(topic).options if option.kind != "re-roll")

    def kinds(self, topic):
        return [option.kind for decision in self.asked if decision.topic == topic for option in decision.options]

    def attacks(self, name):
        return sum(event.count for event in self.events("attacked") if event.unit == self[name].id)
