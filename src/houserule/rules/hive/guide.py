"""What `hive` shows to people who play it: who is at each location, and who has room to fight."""

from typing import Any

from houserule.engine.decisions import Decision, Offer, Option
from houserule.engine.guide import Card, Outlook, Paths, Sighting, Topic
from houserule.engine.scene import Listing, Point, Scene
from houserule.rules.common.actions import Action
from houserule.rules.fifth.guide import FifthGuide
from houserule.rules.fifth.guide.words import FACINGS
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import SIDE
from houserule.rules.hive import diagram, shooting
from houserule.rules.hive.encounters import is_barred
from houserule.rules.hive.journeys import AGAIN
from houserule.rules.hive.lineup import NO_LIMIT, Lineup
from houserule.rules.hive.locations import NOWHERE, Hive
from houserule.rules.hive.ranks import room_to_attack
from houserule.rules.hive.victory import DeepVictory

_LOCATIONS = ("shift", "mislead", "misplace")
"""The topics whose options are locations."""


class HiveGuide(FifthGuide):
    """With `hive-setup` switched off the game is on a table, and this says no more than `fifth` does."""

    topics = {  # noqa: RUF012 (never changed)
        **FifthGuide.topics,
        "shift": Topic("Locations", "Where will {unit} go?"),
        "mislead": Topic("Leading the slow astray", "You may lead a slow enemy astray. Where will {unit} end up?"),
        "misplace": Topic("Deep strike mishaps", "An enemy's deep strike has gone astray. Where will {unit} arrive?"),
        "stand-in-front": Topic("Who stands in front", "The enemy has found you. Which unit stands in front?"),
        "front-rank": Topic("Front ranks", "There is not room for all of {unit}. Which models step up?"),
        "pair-off": Topic("Pairing off in close combat", "Which two models fight each other?"),
        "drill": Topic("Drills", "Will you use a drill to widen this engagement?"),
        "consolidate": Topic("Consolidating", "The combat is won. Will {unit} roll for a new location?"),
    }
    questions = {  # noqa: RUF012 (never changed)
        **FifthGuide.questions,
        ("first-turn", "hive-setup"): "You won the roll-off. Will you go first?",
        ("move", "location-roll"): "Will {unit} move?",
    }
    phases = {**FifthGuide.phases, "deploying": "Deployment"}  # noqa: RUF012 (never changed)

    @property
    def hive(self) -> Hive | None:
        space = self.game.state.space
        return space if isinstance(space, Hive) else None

    def scene(self) -> Scene:
        if not (hive := self.hive):
            return super().scene()
        scene, state = self._diagram(hive, self.game.decision), self.game.state
        reserves = [
            Listing("In reserve", tuple(map(self.name, squads)), side)
            for side in (0, 1)
            if (squads := state.squads(side, "reserve"))
        ]
        return scene._replace(lists=(*scene.lists, *reserves))

    def _diagram(self, hive: Hive, decision: Decision | None) -> Scene:
        """It reaches down to the deepest location that is on offer."""
        offered = decision.options if isinstance(decision, Offer) and decision.topic in _LOCATIONS else ()
        return diagram.scene(hive, max([option.value for option in offered], default=0))

    def cards(self) -> list[Card]:
        cards, hive = super().cards(), self.hive
        for unit in self.game.state.units:
            if hive and unit.models and (unit.lead.transport or unit.lead).where == "field":
                places = [cards[unit.id].where, self._place(hive, unit.lead.transport or unit.lead)]
                cards[unit.id] = cards[unit.id]._replace(where=", ".join(filter(None, places)))
        return cards

    def _place(self, hive: Hive, squad: Unit) -> str:
        if (location := hive.at[squad.id]) == NOWHERE:
            return "yet to roll a location"
        lineup = hive.lineup_at(location)
        if not lineup or squad not in lineup.room:
            return f"at location {location}"
        return ", ".join([f"engaged at location {location}", *self.standing_in(hive, lineup, squad)])

    def standing_in(self, hive: Hive, lineup: Lineup, squad: Unit) -> list[str]:
        """Where it is in an engagement, unless that is simply in front."""
        lane, words = lineup.lane_of[squad], []
        if enemy := lane is not lineup.main[squad.side] and lineup.onto(lane):
            words.append(f"{'on the flank of' if lane.approach == SIDE else 'at the back of'} {self.name(enemy)}")
        if place := lineup.queues[lane].index(squad):
            words.append(f"behind {self.name(lineup.queues[lane][place - 1])}")
        return words + ["too wide for it"] * is_barred(hive, squad, lineup)

    # Questions

    def is_routine(self, decision: Decision) -> bool:
        return decision.topic != "front-rank" and super().is_routine(decision)

    def question(self, decision: Decision) -> str:
        words = super().question(decision)
        if self.hive and decision.topic == "disembark":
            return f"Will {self.name(self.squad(decision.unit))} get out?"
        match decision.topic, decision.about:
            case "shift", (rolled, shift):
                return f"You rolled {rolled}{f', and may shift it by up to {shift}' * bool(shift)}. {words}"
            case "stand-in-front", (comer, location, width):
                return f"You are found at location {location}{_wide(width)}. Who is first to face {self.name(comer)}?"
            case "drill", int(width):
                return f"A new engagement is {width} wide. Will you use a drill to widen it?"
            case "front-rank", int(room):
                return (
                    f"There is a width of {room} to fight in. Who steps up for {self.name(self.squad(decision.unit))}?"
                )
        return words

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        if not (hive := self.hive):
            return super().words_for(decision, option)
        value = option.value
        match decision.topic:
            case "shift" | "mislead" | "misplace" if value != AGAIN:
                return self._location(hive, self.squad(decision.unit), value)
            case "front-rank":
                guns = ", ".join(dict.fromkeys(gun.name for gun in value.profile.guns))
                return f"{value.profile.name} with {guns}" if guns else option.label
            case "pair-off":
                return f"{self._fighter(value[0])} against {self._fighter(value[1])}"
            case "charge" if isinstance(value, Unit):
                return f"Charge {self.name(value)}"
            case "consolidate":
                return "Roll for a location" if value else "Stay here"
            case "first-turn" | "facing" | "disembark":
                return option.label.replace("Disembark of", "Get out of")
        if isinstance(value, Action) and option.kind in ("deploy", "run"):
            return "Start in the hive" if option.kind == "deploy" else "Run: roll for another location"
        return super().words_for(decision, option)

    def _fighter(self, model: Model) -> str:
        name = self.name(model.unit)
        return name if name == model.profile.name else f"{model.profile.name} of {name}"

    def _location(self, hive: Hive, unit: Unit, location: int) -> str:
        rules, lineup = self.game.rules, hive.lineup_at(location)
        is_deep = DeepVictory in rules and location >= rules[DeepVictory].depth
        there = hive.occupants(but=unit).get(location, ([], []))
        friends, enemies = (", ".join(map(self.name, there[side])) for side in (unit.side, 1 - unit.side))
        if is_barred(hive, unit, lineup):
            what = f"too narrow to enter{_wide(lineup.width if lineup else NO_LIMIT)}"
        elif lineup and friends:
            what = f"join the fight against {enemies}{_wide(lineup.width)}"
        else:
            what = f"engage {enemies}" if enemies else f"with {friends}" if friends else "empty"
        return f"Location {location}{' (deep)' * is_deep}: {what}"

    def as_target(self, unit: Unit, enemy: Unit) -> str:
        if not (hive := self.hive):
            return super().as_target(unit, enemy)
        seen = self._across(hive, unit, enemy)
        details = ", ".join(filter(None, [seen.cover, seen.note]))
        return f"{self.name(enemy)} ({details})" if details else self.name(enemy)

    def region(self, decision: Decision, option: Option[Any]) -> tuple[Point, ...]:
        if self.hive and decision.topic in _LOCATIONS and option.value != AGAIN:
            return self._diagram(self.hive, decision).zones[int(option.value) - 1].outline
        return super().region(decision, option)

    # The corridor

    def outlook(self, unit: int, paths: Paths | None = None) -> Outlook:
        """It has no ranges, since every shot is at point-blank range."""
        if not (hive := self.hive):
            return super().outlook(unit, paths)
        squad = self.squad(unit)
        body = squad.transport or squad
        lineup = hive.lineup_of(body) if squad.models else None
        if not lineup or body not in lineup.room:
            return Outlook()
        with self.game.supposing:
            sightings = [self._across(hive, squad, enemy) for enemy in lineup.squads(1 - squad.side)]
        return Outlook((), tuple(sightings), (self._place(hive, body),))

    def _across(self, hive: Hive, unit: Unit, enemy: Unit) -> Sighting:
        lineup, inches = hive.lineup_of(unit), hive.distance(unit, enemy)
        if not lineup or not (room := room_to_attack(hive, lineup, unit, enemy)):
            return Sighting(enemy.id, inches, False, False, note="no room to attack")
        seen, notes = shooting.sighting(hive, unit, unit.squad[:1], enemy), []
        if (abreast := len(lineup.abreast(unit.squad, room))) < len(unit.squad):
            notes.append(f"room for {abreast} of {len(unit.squad)}")
        if enemy.is_vehicle:
            notes.append(f"{FACINGS[seen.aims[unit.squad[0]].facing]} armour")
        cover = f"{seen.saves[0]}+ cover" if seen.saves[0] < NO_SAVE else ""
        return Sighting(enemy.id, inches, True, True, cover, ", ".join(notes + ["locked in combat"] * enemy.is_locked))


def _wide(width: int) -> str:
    return f", {width} wide" if width < NO_LIMIT else ""
