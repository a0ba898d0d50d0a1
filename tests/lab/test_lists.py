from random import Random

import pytest

from houserule.engine.errors import HouseruleError
from houserule.lab.lists import Catalogue, catalogue_of, draw_list, draw_neighbour, save_list
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.patches import find_rules, read_army

ARMIES = [
    ("fifth", "elite"),
    ("ninth", "raiders"),
    ("firefight", "brutes"),
    ("forgotten", "marines"),
    ("tiny", "rabble"),
]


def catalogue(game, army, limit=None):
    rules = find_rules(game)
    return Catalogue.under(rules, read_army(rules, army), limit)


def taking(book, counts):
    assert set(counts) <= {choice.name for choice in book.choices}
    return tuple(counts.get(choice.name, 0) for choice in book.choices)


def units_of(book, taken, **more):
    return book.rules.system.load_army(book.document(taken, **more)).units


@pytest.mark.parametrize(("game", "army"), ARMIES)
def test_the_list_as_written_is_legal_and_is_the_same_army(game, army):
    book = catalogue(game, army)
    assert not book.objection(book.as_written)
    assert [(unit.name, unit.points, unit.describe()) for unit in units_of(book, book.as_written)] == [
        (unit.name, unit.points, unit.describe()) for unit in book.army.units
    ]


@pytest.mark.parametrize(("game", "army"), ARMIES)
def test_a_drawn_list_and_its_neighbour_are_legal_and_can_be_saved_at_other_prices(game, army, tmp_path):
    book = catalogue(game, army)
    drawn = draw_list(book, Random(1))
    near = draw_neighbour(book, drawn, Random(1))
    assert drawn == draw_list(book, Random(1)) != near
    for taken in (drawn, near):
        assert not book.objection(taken)
        assert 0.8 * book.limit <= sum(unit.points for unit in units_of(book, taken)) <= book.limit
    doubled = {unit.name: 2 * unit.points for unit in book.army.units}
    save_list(book.rules, book.document(drawn, "Mine", doubled), tmp_path / "mine.toml", army)
    saved = read_army(book.rules, str(tmp_path / "mine.toml"))
    assert (saved.name, saved.points) == ("Mine", pytest.approx(2 * book.points(drawn)))


def test_each_copy_keeps_to_its_own_transport_and_leader():
    book = catalogue("fifth", "elite")
    taken = taking(book, {"Oathseer": 2, "First Wardens": 1, "First Wardens in Bastion Carrier": 2, "Bulwark Guard": 1})
    assert [(unit.name, unit.joins or unit.rides_in) for unit in units_of(book, taken)] == [
        ("Oathseer", "First Wardens"),
        ("Oathseer no. 2", "First Wardens no. 2"),
        ("First Wardens", ""),
        ("First Wardens no. 2", "Bastion Carrier"),
        ("First Wardens no. 3", "Bastion Carrier no. 2"),
        ("Bastion Carrier", ""),
        ("Bastion Carrier no. 2", ""),
        ("Bulwark Guard", ""),
    ]


@pytest.mark.parametrize(
    ("game", "army", "counts", "why"),
    [
        ("fifth", "elite", {"Pathwardens": 2}, "at least 1 HQ"),
        ("fifth", "elite", {"Oathseer": 1, "Pathwardens": 7}, "at most 6 Troops"),
        ("fifth", "elite", {"Oathseer": 2, "Second Wardens": 4, "Citadel Crawler": 3}, "costs 1,655 points"),
        ("ninth", "elite", {"Castellan": 2, "Second Wardens": 3, "Ironclad": 4}, "at most 3 of Ironclad"),
        ("tiny", "rabble", {}, "no units"),
    ],
)
def test_an_illegal_list_says_why(game, army, counts, why):
    book = catalogue(game, army)
    assert why in book.objection(taking(book, counts))


def test_a_list_must_be_able_to_deploy():
    book = catalogue("tiny", "rabble", 300)
    assert "cannot deploy more than 6" in book.objection(taking(book, {"Hounds": 7}))
    assert sum(draw_list(book, Random(0))) <= 6


def test_a_limit_that_buys_no_legal_list_is_refused():
    with pytest.raises(HouseruleError, match="within 200 points: it needs at least"):
        draw_list(catalogue("fifth", "elite", 200), Random(0))


def test_prices_are_those_of_the_rules_in_force(tmp_path):
    (patch := tmp_path / "sale.toml").write_text('base = "firefight"\n[[change]]\nunit = "Runners"\npoints = "x0.5"')
    programme = draw_up(Terms((ArmPlan(str(patch)), ArmPlan("firefight")), ("brutes",)))
    sale, usual = (catalogue_of(programme, 0, arm) for arm in (0, 1))
    runners = taking(sale, {"Runners": 11})
    assert (sale.points(runners), usual.points(runners), sale.limit) == (440, 880, 450)


def test_an_armys_own_rule_goes_only_where_its_unit_does(tmp_path):
    usual, file = catalogue("firefight", "brutes"), tmp_path / "mine.toml"
    save_list(usual.rules, usual.army.document, file, "brutes")
    file.write_text(file.read_text() + '\n[[rule]]\nid = "keen"\nunit = "Runners"\ndo = "+1 to hit"\n')
    book = catalogue("firefight", str(file))
    documents = [book.document(taking(book, {name: 2})) for name in ("Runners", "Ironhides")]
    assert ["brutes/keen" in find_rules("firefight", armies=[each]).entries for each in documents] == [True, False]
