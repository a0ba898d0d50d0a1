"""The good input that is spoilt: shipped files, the examples, and small files of the kinds that none are shipped of."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import houserule
from benchmarks.fuzz.trying import ROOT, Sample
from houserule.patches import find_rules, rule_set_names
from tests.armies import rosters as r
from tests.armies.test_roster_fifth import body, entry, profile, weapon
from tests.rules.fifth.test_lists_catalogue import CATALOGUE, SYSTEM

SOURCE = Path(houserule.__file__).parent
FILES = Path(__file__).with_name("files")
FROZEN = ROOT / "tests/frozen/version-1"
GAMES = ("fifth", "ninth", "firefight", "forgotten")

_OWN_RULES = b"""
[counters]
ammo = 2

[[rule]]
id = "drill"
if = ["ammo > 0", "range <= 12"]
do = "re-roll 1s to hit"
"""


def template(game: str) -> Path:
    """The smallest army that there is."""
    return SOURCE / "rules" / game / "lists" / "template.toml"


def typed(rules: str, *texts: str) -> list[Sample]:
    return [Sample(rules, {"typed.txt": text.encode()}) for text in texts]


def copied(rules: str, *paths: Path) -> list[Sample]:
    return [Sample(rules, {f"mine{path.suffix}": path.read_bytes()}) for path in paths]


def specs() -> Iterator[Sample]:
    for rules, attacker, target in [
        ("biomorph", "shots=3 BS=4 S=5 AP=4 suppressing twin-linked", "models=4 T=3 W=1 Sv=5+ Ld=8 cover=4+"),
        ("fifth", "shots=2 S=9 AP=2 melta range=6; shots=1 S=6", "AV=12/11/10 open-topped facing=side"),
        ("fifth", "melee models=2 A=2 WS=4 S=4 I=4 charging", "models=2 T=4 W=2 A=1 invulnerable=5+"),
        ("fifth", "elite: Pathwardens range=18", "models=2 T=3"),
        ("hive", "shots=2 S=4 blast under=2", "models=3 T=3 Sv=5+"),
        ("ninth", "shots=3 BS=3+ S=6 AP=-2 D=D3", "models=2 T=4 W=2 Sv=3+ ignore-wounds=6+ cover=light"),
        ("sametime", "melee attacks=3 WS=3+ S=4 D=2 extra-hits=1", "models=2 T=4 W=1 Ld=7 keywords=infantry"),
        ("firefight", "models=2 rate=2/1/1 Shoot=4+ AP=1 moved", "models=3 Toughness=2 Nerve=4+ cover"),
        ("firefight", "melee attacks=2 Melee=4+", "models=2 Armor=1 Wounds=2"),
        ("forgotten", "rate=2 Shoot=6+ Attack=5 range=5", "Defence=4 Will=5+ cover"),
        ("forgotten", "grenade CQC=5+ Physique=4 Attack=5 blast=2", "models=2 Defence=4"),
    ]:
        yield Sample(rules, {"attacker.txt": attacker.encode(), "target.txt": target.encode()})


def settings(*endings: str) -> Iterator[Sample]:
    """Each setting of each rule set's own rules, with its value and then each of the endings."""
    for name in rule_set_names():
        for each in find_rules(name).entries.values():
            for key, value in each.rule.settings.items() if each.rule_set == name and each.in_force else ():
                for ending in endings:
                    if not ending or type(value) in (int, float):
                        yield from typed(name, f"{each.rule.id}.{key}={value}{ending.format(value)}")


def switches() -> Iterator[Sample]:
    yield from settings("")
    for name in rule_set_names():
        yield from typed(name, *(rule for rule, each in find_rules(name).entries.items() if each.rule_set == name))


def armies(game: str) -> list[Sample]:
    with_rules = Sample(game, {"mine.toml": template(game).read_bytes() + _OWN_RULES})
    shipped = sorted(template(game).with_name("shipped").glob("*.toml"))
    return [*copied(game, *shipped, *[template(game)] * len(shipped)), *[with_rules] * (game in GAMES[:2])]


def sheets(ending: str) -> Iterator[Sample]:
    with TemporaryDirectory() as folder:
        for game in GAMES[:2]:
            houserule.army_template(path := Path(folder, game + ending), rules=game)
            yield from copied(game, path)


def rosters() -> Iterator[Sample]:
    rows = [("6-10+", '12"', "3+", "3"), ("3-5", '6"', "4+", "D3"), ("1-2", '3"', "5+", "1")]
    track = [dict(zip(("Remaining W", "Movement", "BS", "Attacks"), row, strict=True)) for row in rows]
    details = "If manifested, the closest enemy unit suffers D3 mortal wounds."
    ninth = r.roster(
        r.unit("Wardens", r.troopers("Warden", 4, r.gun("Rifle", number=4)), points=60, categories=["Infantry"]),
        r.troopers(
            "Seer",
            1,
            r.gun("Staff", "Melee|Melee|+2|-1|D3", "Each time the bearer fights, it makes 1 additional attack."),
            r.ability("Cloak", "This model has a 5+ invulnerable save."),
            r.ability("Voice", 'While a friendly CORE unit is within 6" of this model, re-roll a hit roll of 1.'),
            r.profile("Psyker", "Seer", {"Cast": "2", "Deny": "1", "Powers Known": "2", "Other": "-"}),
            r.profile("Psychic Power", "Bolt", {"Warp Charge": "6", "Range": '12"', "Details": details}),
            power=4,
            categories=["HQ", "Character", "Psyker"],
        ),
        r.model(
            "Cart",
            r.stats("Cart", "* 6+ * 6 7 10 * 8 3+"),
            *(r.profile("Wound Track", f"Cart {at}", row) for at, row in enumerate(track)),
            r.profile("Transport", "Cart", {"Capacity": "This model can transport 10 INFANTRY models."}),
            r.ability("Explodes", 'Roll a D6. On a 6 it explodes, and each unit within 6" suffers D3 mortal wounds.'),
            r.gun("Cannon", '36"|Heavy D6|8|-2|D3+1', "Blast."),
            points=80,
            categories=["Dedicated Transport", "Vehicle", "Transport"],
        ),
    )
    rifle = entry("upgrade", "Rifle", [weapon("Rifle", '24"|4|5|Rapid Fire')], number=4)
    hull = profile("Vehicle", "Cart", "BS,Front,Side,Rear,HP,Type", "4|11|11|10|3|Vehicle (Tank, Transport)")
    gun = entry("upgrade", "Mortar", [weapon("Mortar", '12"-48"|5|4|Heavy 1, Barrage, Blast')])
    cart = entry("model", "Cart", [hull, profile("Transport", "Cart", "Capacity", "10")], gun, points=35)
    squad = entry("unit", "Wardens", [], entry("model", "Warden", [body("Warden")], rifle, number=4, points=60), cart)
    king = entry("model", "King", [body("King", "Jump (Character)|5|4|4|4|3|4|3|9|2+/4++")], points=90)
    force = {"categories": [{"name": "Troops", "selections": [squad]}, {"name": "HQ", "selections": [king]}]}
    for game, tree in (("ninth", ninth), ("fifth", {"name": "Old", "gameSystemName": r.SEVENTH, "forces": [force]})):
        yield from [Sample(game, {"mine.ros": r.as_xml(tree)})] * 2
        yield Sample(game, {"mine.rosz": r.zipped(r.as_xml(tree))})
        yield Sample(game, {"mine.json": r.as_json(tree)})


def catalogues() -> list[Sample]:
    army = (FILES / "catalogued.toml").read_bytes()
    return [Sample("fifth", {"mine.toml": army, "guild.cat": CATALOGUE.encode(), "rules.gst": SYSTEM.encode()})]


def tables() -> Iterator[Sample]:
    for game in GAMES[:3]:
        yield from copied(game, *[FILES / "table.toml"] * 3)
        yield Sample(game, {"mine.toml": b'style = "mixed"\nsymmetric = false\nwidth = 48\ndepth = 48'})


def stations() -> list[Sample]:
    return copied("forgotten", *sorted((SOURCE / "table/station/maps").glob("*.toml")))


def missions() -> list[Sample]:
    line, quarter = sorted((ROOT / "examples/missions").glob("*.toml"))
    return [*(each for game in GAMES for each in copied(game, line, line, quarter)), *copied("hive", quarter)]


def patches() -> Iterator[Sample]:
    for path in sorted([*ROOT.glob("examples/*.toml"), *ROOT.glob("benchmarks/[pt]*/*.toml")]):
        yield from copied(re.findall(r'^base = "(\w+)"', path.read_text(encoding="utf-8"), re.MULTILINE)[0], path)
    claims = b"""base = "other.toml"
        claim = [{ id = "short", text = "Shorter.", metric = "early", direction = "down", matters = "5%" }]
        metric = [{ id = "early", text = "Early losses", when = "unit is destroyed", if = "turn <= 2" }]"""
    yield from [Sample("fifth", {"mine.toml": claims, "other.toml": b'base = "biomorph"' + _OWN_RULES})] * 3


def saves() -> Iterator[Sample]:
    with TemporaryDirectory() as folder:
        for game, rules in [*zip(GAMES, GAMES, strict=True), ("fifth", "hive"), ("ninth", "sametime")]:
            path = Path(folder, "game.json")
            mission = str(ROOT / "examples/missions/hold-the-line.toml") if rules == "firefight" else None
            houserule.play(rules, armies=[template(game)] * 2, mission=mission, bots="naive", save=path)
            yield from copied(rules, path)


def testers() -> list[Sample]:
    return copied("fifth", FROZEN / "tester-game-version-1.json")


def stores() -> list[Sample]:
    return copied("firefight", FROZEN / "store-version-1.sqlite")


def resume(store: str | Path) -> object:
    """A short playtest, which plays only what the store lacks."""
    armies = [template("firefight")] * 2
    return houserule.playtest("firefight", armies=armies, bot="naive", games=4, jobs=1, store=store)


def fresh_stores() -> list[Sample]:
    with TemporaryDirectory() as folder:
        resume(path := Path(folder, "results.sqlite"))
        return copied("firefight", path)
