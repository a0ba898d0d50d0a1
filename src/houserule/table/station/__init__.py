"""A space station: a board with real heights, light and fog, for single models. Like the table, it knows no rule.

station.py has the questions, and facts.py their answers. `sketch` makes a small map from a file's keys:

    plan = sketch(light="dark", piece=[{"kind": "gantry", "from": [0, 20], "to": [9, 22], "height": 3}],
                  ladder=[{"at": [4.5, 20]}], lamp=[{"at": [12, 12], "radius": 4}])
    station = Station(plan, sides=[0, 0, 1])
"""

from houserule.table.station.facts import BASE_RADIUS, FAR, Glimpse, Leg, Light, Limits, Line, Place, Pose, View
from houserule.table.station.plans import map_names, read_plan, sketch
from houserule.table.station.station import Station

__all__ = [
    "BASE_RADIUS",
    "FAR",
    "Glimpse",
    "Leg",
    "Light",
    "Limits",
    "Line",
    "Place",
    "Pose",
    "Station",
    "View",
    "map_names",
    "read_plan",
    "sketch",
]
