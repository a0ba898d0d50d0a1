"""Building new army lists from the units of an army, in any game that has `ListRules`."""

from houserule.lab.lists.catalogue import ArmyList, Catalogue, Choice, catalogue_of
from houserule.lab.lists.drawing import draw_list, draw_neighbour
from houserule.lab.lists.writing import list_document, save_list

__all__ = [
    "ArmyList",
    "Catalogue",
    "Choice",
    "catalogue_of",
    "draw_list",
    "draw_neighbour",
    "list_document",
    "save_list",
]
