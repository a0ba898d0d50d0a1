"""Real catalogues, which are kept outside the project."""

from pathlib import Path

import pytest

from houserule.armies.battlescribe import read_catalogue
from houserule.engine.errors import HouseruleError
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists import load_army, read_army

ROOT = Path(__file__).parents[3]
REAL = ROOT.parent / "shared/rosters/fifth"

pytestmark = pytest.mark.skipif(not REAL.is_dir(), reason="needs the real catalogues in ../shared/rosters/fifth")

# Their Strength or range is no number, or, for the two guns, they have no crew.
UNPLAYABLE = {
    "orks": {"Big Gun"},
    "space-marines": {"Thunderfire Cannon"},
    "tyranids": {"The Doom of Malan'tai", "Cataclysm", "Spore Mine Cysts"},
}
UNPLAYABLE_IN_ALL = {"Neural Shredder", "Conversion Beamer (Long)"}


def real_army(name):
    return read_army(str(ROOT / f"tests/armies/real/{name}.toml"), q.QUALITIES)


@pytest.mark.parametrize(("name", "gun", "count"), [("space-marines", "Heavy Bolter", 4), ("orks", "Big Shoota", 8)])
def test_the_real_armies_load_with_their_guns_as_the_catalogue_spells_them(name, gun, count):
    army = real_army(name)
    assert (army.points, army.notices) == (1500, ())
    assert sum(unit.weapon_counts.get(gun, 0) for unit in army.units) == count
    assert load_army(army.document).unmodelled == army.unmodelled != ()


def test_rules_and_wargear_come_with_real_models():
    units = {unit.name: unit for unit in real_army("space-marines").units}
    for model in units["Terminator Squad"].models:
        assert (model.save, model.invulnerable, model.qualities) == (2, 5, {q.RELENTLESS, q.DEEP_STRIKE})
    assert units["Rhino"].models[0].hold == (10, 2, (90, 180, 270))
    assert q.PSYCHIC in units["Librarian"].models[0].guns[1].modes[0].qualities


@pytest.mark.slow
@pytest.mark.parametrize("name", UNPLAYABLE)
def test_every_profile_loads_or_is_refused_by_name(name, tmp_path):
    catalogue = REAL / f"{name}.cat"
    listings = read_catalogue(catalogue).listings
    units = {each.name: "" for each in listings if each.kind in ("Unit", "Vehicle", "Walker Vehicle")}
    units |= {
        f"With {each.name}": f'profile = "Dreadnought"\nweapons = ["{each.name}"]'
        for each in listings
        if each.kind in ("Weapons", "Melee Weapons")
    }
    entries = {
        key.removeprefix("With ") if keys else key: f'[[unit]]\nname = "{key}"\nrole = "HQ"\npoints = 1\n{keys}\n'
        for key, keys in units.items()
    }

    def read(names):
        path = tmp_path / "all.toml"
        path.write_text(f'catalogue = "{catalogue.as_posix()}"\n' + "".join(entries[each] for each in names))
        return read_army(str(path), q.QUALITIES)

    unplayable = UNPLAYABLE[name] | UNPLAYABLE_IN_ALL
    playable = sorted(entries.keys() - unplayable)
    assert len(playable) > 150
    assert len(read(playable[:150]).units) + len(read(playable[150:]).units) == len(playable)
    for each in unplayable:
        with pytest.raises(HouseruleError, match=r"all\.toml.*(crew|Strength|range|Write your own)") as error:
            read([each])
        assert each in error.value.place
