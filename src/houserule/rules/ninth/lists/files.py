"""How 9th edition's army files are known, and laid out as spreadsheets."""

from pathlib import Path

from houserule.armies.formats import ArmyFormat
from houserule.armies.sheets.columns import Layout
from houserule.rules.ninth.lists import SHIPPED
from houserule.rules.ninth.lists.schema import GAME, ModelForm, UnitForm, WeaponForm

_STATS = ("M", "WS", "BS", "S", "T", "W", "A", "Ld", "Sv")
_OF_WEAPONS = ("range", "type", "AP", "D")
_FURTHER = ("brackets", "transport", "capacity", "auras", "casts", "denials", "powers", "base", "height", "unmodelled")

FILES = ArmyFormat(
    game=GAME,
    other_names=("9", "9e", "9th", "9thedition", "ninthedition"),
    editions=(9,),
    stat_line=" ".join(_STATS),
    marks=("M", "Move", "Movement"),
    layout=Layout(
        UnitForm,
        ModelForm,
        WeaponForm,
        usual=(*_STATS, *_OF_WEAPONS, "weapons", "keywords", "abilities", *_FURTHER),
        dashes=("M", "WS", "BS", "S", "A", "Ld", "Sv", "AP"),
        ladders=("M", "S", "A", "brackets"),
    ),
    shipped=SHIPPED,
    folder=Path(__file__).parent,
)
