"""What `sametime` shows while fire is declared."""

from math import cos, dist, radians, sin

from houserule.engine.dice import SeededDice
from houserule.engine.guide import guide_to
from houserule.rules.ninth.turns import step
from tests.rules.ninth.skirmish import Skirmish, gun, tank, trooper, unit


def test_the_order_of_units_and_the_declared_fire_are_listed_and_drawn():
    ours = [unit("Squad", [trooper(gun())] * 3), unit("Tank", tank(gun("Cannon")))]
    game = Skirmish("sametime", ours, unit("Mob", [trooper(gun())] * 5), [])
    game.place("Squad", 10, 10).place("Tank", 23, 10).place("Mob", 20, 25)
    game.state.agenda.phase, game.game.dice = "shooting", SeededDice(0)
    guide, scenes = guide_to(game.game), []

    def fire(decision):
        game.game.decision = decision
        scenes.append(guide.scene())
        return 1

    for _ in range(3):
        game.play(game.game.dice, step, answers={"shoot": fire})
    first, second = ({(each.title, each.side): each.items for each in scene.lists} for scene in scenes)
    assert first["Fire, by weight", None] == ("● Tank, 10 (now)", "◇ Mob, 5", "● Squad, 3")
    assert ("Declared fire", 0) not in first
    assert second["Declared fire", 0] == ("Tank at Mob: 1 x Cannon",)
    [line] = [arc for arc in scenes[1].arcs if arc.kind == "fire"]
    end = line.x + line.radius * cos(radians(line.facing)), line.y + line.radius * sin(radians(line.facing))
    assert (line.x, line.y) == (23, 10)
    assert dist(end, (23, 25)) < 0.2
