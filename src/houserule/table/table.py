"""The table: it owns every position, and answers questions about them a unit at a time.

It knows no rule. It reports what a ray or a path crosses, as marks, and a rule set says what that means.
"""

from houserule.table import (
    checks,
    contact,
    driving,
    engaging,
    exits,
    markers,
    melee,
    moves,
    placement,
    routes,
    scouting,
    sight,
    survey,
)
from houserule.table.board import Board, is_compiled
from houserule.table.move import Move

__all__ = ["Move", "Table", "is_compiled"]


class Table(Board):
    """Bodies are numbered by their place in the list that the table was given. Planners change nothing."""

    can_see = sight.can_see
    lines = sight.lines
    gaps_in_sight = sight.gaps_in_sight
    sight_from = sight.sight_from
    big_sight = sight.big_sight
    facing_from = sight.facing_from
    in_arc = sight.in_arc
    sight = sight.sight

    plan_move = moves.plan_move
    plan_charge = contact.plan_charge
    plan_close_in = contact.plan_close_in
    check_move = checks.check_move
    check_contact_move = checks.check_contact_move
    route_length = routes.route_length
    route_lengths = routes.route_lengths

    plan_engage = engaging.plan_engage
    engage_length = engaging.engage_length
    check_engage = engaging.check_engage
    plan_pile_in = melee.plan_pile_in
    check_pile_in = melee.check_pile_in
    plan_step_to = melee.plan_step_to

    turn_to = driving.turn_to
    sweep = driving.sweep
    make_way = driving.make_way

    plan_formation = placement.plan_formation
    plan_cluster = placement.plan_cluster
    plan_rings = placement.plan_rings
    check_placement = checks.check_placement
    door_points = exits.door_points
    plan_exit = exits.plan_exit
    check_exit = exits.check_exit
    plan_disembark = exits.plan_disembark
    check_disembark = exits.check_disembark

    best_blast = markers.best_blast
    best_template = markers.best_template

    places = scouting.places
    survey = survey.survey
