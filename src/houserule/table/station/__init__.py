"""A space station: a board with real heights, light and fog, for single models. Like the table, it knows no rule.

The answers' types are in facts.py. Models are numbered from 0. A path is a list of poses that starts at the model's.

Plans (JSON, with a "name"):
    map_names() -> list[str]                    "reactor", "reactor-dim", "reactor-dark", ...
    read_plan(name_or_path) -> plan
    sketch(**keys) -> plan                      a map file's keys, by hand, for tests; 24" square and lit by default:
        sketch(light="dark", piece=[{"kind": "bulkhead", "from": [10, 0], "to": [11, 8]},
                                    {"kind": "crate", "from": [4, 4], "to": [5, 6]},        # 0.6" high: cover
                                    {"kind": "platform", "from": [14, 0], "to": [18, 4], "height": 1},
                                    {"kind": "gantry", "from": [0, 20], "to": [9, 22], "height": 3},
                                    {"kind": "gap", "from": [20, 0], "to": [22, 24], "depth": 6},
                                    {"kind": "fog", "from": [0, 10], "to": [4, 14]}],
               ladder=[{"at": [4.5, 20]}], lamp=[{"at": [12, 12], "radius": 4}], objective=[{"at": [12, 12]}])

station = Station(plan, sides)                  the seat of each model; all start off the board
    .light, .width, .depth, .objectives (poses), .room(side) (how many models its zone holds)
    .place(model, pose), .remove(model), .pose(model), .is_placed(model), .carry_light(model, radius)  (0 puts it out)
    .copy(), .save(), .load(data), .faults(), .scene() (the map and all lights; add tokens with _replace)
  Sight
    .line(pose, pose) -> Line
    .lines(pose, models) -> list[Line]          from a pose to each model
    .lines_to(models, pose) -> list[Line]       from each model to a pose
    .in_view(pose, models) -> list[tuple[int, Line]]     only the clear ones, nearest first
    .distance(model, model), .distances(pose, models), .is_lit(pose), .is_in_fog(pose), .cover_near(pose) -> inches
  Moves
    .objection(model, path, limits) -> str | None        all but its length, which is for the rules
    .legs(path) -> list[Leg], .length(path) -> float
    .split(model, path, inches) -> (done, rest)          at the last point within `inches` with room to stop; `rest`
                                                         starts there, and is one pose if nothing is left
    .glimpses(model, path, watcher, reach=FAR, arc=360) -> list[Glimpse]     every half inch, the start left out
    .first_glimpse(model, path, watcher, reach=FAR, arc=360) -> Glimpse | None
    .settle(model, pose) -> Pose                the nearest pose with room: after a fall, or at the top of a climb
    .route_length(pose, goal_pose, limits) -> float
    .survey(model, reaches, goals, enemies, mates, limits) -> list[Place]
                                                reaches such as (3, 6, 9); goals are poses; the first place is "stay"
  Placing
    .deployments(side, count) -> list[list[Pose]]        a few ways to set a team down together in its zone
    .deployment_objection(side, poses) -> str | None
    .scatter(pose, bearing, inches) -> Pose     stopped by bulkheads, and fallen to the surface below
    .within(pose, radius) -> list[int]          the models that a burst there reaches: walls and decks shelter
"""

from houserule.table.station.facts import BASE_RADIUS, FAR, Glimpse, Leg, Light, Limits, Line, Place, Pose, View

__all__ = ["BASE_RADIUS", "FAR", "Glimpse", "Leg", "Light", "Limits", "Line", "Place", "Pose", "View"]
