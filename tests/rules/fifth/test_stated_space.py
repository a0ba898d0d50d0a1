"""Shooting, melee and morale need no table."""

import subprocess
import sys

from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.morale import check_morale
from houserule.rules.fifth.shooting import shoot
from tests.rules.fifth.skirmish import Skirmish, gun, trooper, unit


def test_a_squad_is_shot_and_breaks_with_no_positions():
    game = Skirmish("fifth", unit("Rifles", [trooper(gun())] * 3), unit("Mob", [trooper()] * 8), range=18)
    game.run(shoot, "Rifles", "Mob", hit=[3, 3, 2], wound=[4, 4])
    game.run(check_morale, morale=[4, 5])
    assert len(game["Mob"].models) == 6
    assert "falling-back" in game["Mob"].statuses


def test_a_melee_is_fought_with_no_positions():
    game = Skirmish("fifth", unit("Blades", trooper(I=5)), unit("Mob", [trooper()] * 2))
    game.run(charge, "Blades", "Mob")
    game.run(fight, "Blades", melee_hit=[4, 3, 1], wound=[4], morale=[3, 4])
    assert len(game["Mob"].models) == 1
    assert game["Mob"].is_locked


def test_their_code_imports_nothing_from_the_table():
    modules = ("shooting", "charges", "combat", "morale", "special_rules", "vehicles", "transports", "stated")
    program = "".join(f"import houserule.rules.fifth.{module}\n" for module in modules)
    program += "import sys; print([name for name in sys.modules if name.startswith('houserule.table')])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
