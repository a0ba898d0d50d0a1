"""Small stations for tests, and a wander through one that uses every answer."""

from random import Random

from houserule.table.station import Station, sketch


def piece(kind, x0, y0, x1, y1, **keys):
    return {"kind": kind, "from": [x0, y0], "to": [x1, y1], **keys}


def station(*pieces, at=(), sides=None, **keys):
    """With a model at each pose of `at`. Unless `sides` says otherwise, the first is the others' enemy."""
    board = Station(sketch(piece=list(pieces), **keys), sides or [min(model, 1) for model in range(len(at))])
    for model, pose in enumerate(at):
        board.place(model, pose)
    return board


def workshop():
    """A little of everything, some of it off the grid."""
    pieces = [
        piece("bulkhead", 3.2, 4.1, 3.6, 7.3),
        piece("gap", 5, 0, 7, 4, depth=3),
        piece("gantry", 2, 8, 6, 10),
        piece("platform", 4.3, 5, 5.8, 7),
        piece("crate", 3, 1, 4, 3),
        piece("fog", 0, 0, 3, 3),
    ]
    zone = {"from": [0, 0], "to": [2, 12]}
    ladders = [{"at": [2, 8.5]}, {"at": [5, 1.5]}]
    return sketch(
        width=12, depth=12, light="dark", mirror=True, piece=pieces, ladder=ladders, lamp={"at": [2, 5]}, zone=zone
    )


def wander(plan, seed, turns):
    """Yields the station, a model and its survey, and then takes part of the way to one of the places."""
    chance = Random(seed)
    board = Station(plan, [0, 0, 0, 1, 1, 1])
    for side in (0, 1):
        for model, pose in enumerate(chance.choice(board.deployments(side, 3)), 3 * side):
            board.place(model, pose)
    for _ in range(turns):
        for model in range(6):
            mates, enemies = (range(3), range(3, 6)) if model < 3 else (range(3, 6), range(3))
            places = board.survey(model, (3, 6, 9), [*board.objectives, board.pose(enemies[0])], enemies, mates)
            yield board, model, places
            board.place(model, board.split(model, chance.choice(places).path, chance.uniform(1, 12))[0][-1])


def transcript():
    return repr(
        [
            (places, board.legs(places[-1].path), board.glimpses(model, places[-1].path, 5 - model))
            for board, model, places in wander(workshop(), seed=1, turns=4)
        ]
    )
