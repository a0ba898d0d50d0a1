"""How 5th edition's army files are known, and laid out as spreadsheets."""

from pathlib import Path

from houserule.armies.formats import ArmyFormat
from houserule.armies.sheets.columns import Layout
from houserule.rules.fifth.lists import SHIPPED
from houserule.rules.fifth.lists.roster import EDITIONS
from houserule.rules.fifth.lists.schema import GAME, ModelForm, UnitForm, WeaponForm

_STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
_MOUNTS = ("weapons", "hull", "sponsons", "turret", "left-sponson", "right-sponson", "wargear")
_FURTHER = ("transport", "joins", "capacity", "fire-points", "doors", "base", "height", "unmodelled")

FILES = ArmyFormat(
    game=GAME,
    other_names=("5", "5e", "5th", "5thedition", "fifthedition"),
    editions=EDITIONS,
    stat_line=" ".join(_STATS),
    marks=("I", "Initiative", "AV", "front", "catalogue"),
    layout=Layout(
        UnitForm,
        ModelForm,
        WeaponForm,
        usual=(*_STATS, "invulnerable", "armour", "range", "AP", "type", "rules", *_MOUNTS[:3], *_FURTHER),
        dashes=("WS", "BS", "S", "I", "A", "Sv", "AP"),
        mounts=_MOUNTS,
        ladders=("armour",),
    ),
    shipped=SHIPPED,
    folder=Path(__file__).parent,
)
