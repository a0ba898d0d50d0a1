import pytest

import houserule

KEEN = {"name": "Keen", "parts": {"do": ["+1 to hit rolls"]}}
THREE = {"shots": "3"}
FIFTH = (
    THREE | {"BS": "3", "S": "4", "AP": "-"},
    {"models": "10", "T": "4", "Sv": "5+"},
    3 * 3 / 6 * 3 / 6 * 4 / 6,
    4 / 3,
)
NINTH = (THREE | {"BS": "4+", "S": "4", "AP": "0"}, *FIFTH[1:])


def means(answer):
    return answer["charts"][0]["mean"]["values"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "attacker", "target", "slain", "factor"),
    [
        *((base, *FIFTH) for base in ("fifth", "biomorph", "hive")),
        *((base, *NINTH) for base in ("ninth", "sametime")),
        ("firefight", THREE | {"Shoot": "4+"}, {"models": "10"}, None, 4 / 3),
        # A d10, with +1 for standing still.
        ("forgotten", {"shots": "1", "Shoot": "6+"}, {"models": "1"}, None, 7 / 6),
    ],
)
def test_a_bonus_to_hit_moves_the_odds_by_what_arithmetic_gives(begin, base, attacker, target, slain, factor):
    draft, attack = begin(base), {"attacker": {"stats": attacker}, "target": {"stats": target}}
    was, now = means(draft.ask("odds", **attack).json())
    assert 0 < was == now == pytest.approx(slain or was)
    assert means(draft.ask("odds", **attack, draft=KEEN).json()) == pytest.approx([was, was * factor])
    draft.edit("rule", draft=KEEN)
    assert means(draft.ask("odds", **attack).json()) == pytest.approx([was, was * factor])


@pytest.mark.slow
def test_units_have_the_odds_that_the_command_gives(begin, club):
    draft = begin("fifth")
    draft.edit("rule", draft={"name": "Close", "parts": {"if": ['range <= 9"'], "do": ["+1 to hit rolls"]}})
    units = {
        army["name"]: [unit["name"] for unit in army["units"]]
        for army in draft.client.get(f"{draft.address}/armies").json()["armies"]
    }
    sides = {"attacker": {"army": "elite", "unit": units["elite"].index("Bastion Carrier")}}
    sides["target"] = {"stats": {"models": "1", "T": "4"}, "words": ["stealth"]}
    near, far = (draft.ask("odds", **sides, range=inches).json() for inches in (9, 10))
    file = club.library.typed(draft.name)
    command = houserule.attack_odds(file, "elite: Bastion Carrier range=9", "models=1 T=4 stealth", against="fifth")
    assert means(near) == [float(arm.odds.slain[1]) for arm in command.arms[::-1]]
    assert means(near)[1] > means(near)[0] and means(far)[1] == means(far)[0]


def test_a_faulty_stat_is_laid_at_its_side_and_the_fields_remain(begin):
    answer = begin("fifth").ask("odds", attacker={}, target={"stats": {"T": "tough"}}).json()
    assert answer["fault"]["role"] == "target" and "T=tough" in answer["fault"]["words"]
    assert {"T", "Sv", "cover"} <= set(answer["asks"]["target"]["stats"])
    assert "twin-linked" in answer["asks"]["attacker"]["words"]


def upload(draft, name, content):
    return draft.client.post("/api/uploads/army", params={"rules": draft.name, "name": name}, content=content)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
def test_an_army_is_shown_as_the_patch_fields_it(begin, tmp_path, ending):
    draft = begin("fifth")
    written = houserule.army_template(file := tmp_path / f"mine.{ending}", rules="fifth")
    name = upload(draft, file.name, file.read_bytes()).json()["name"]
    draft.edit("change", draft={"of": "unit", "which": "all", "key": "points", "value": "x2"})
    muster = draft.client.get(f"{draft.address}/armies/{name}").json()
    assert [(each["name"], each["points"]) for each in muster["units"]] == [
        (it.name, 2 * it.points) for it in written.units
    ]
    assert draft.client.get(f"{draft.address}/armies").json()["armies"][0]["name"] == name
    assert draft.client.delete(f"/api/armies/{name}").status_code == 200
    assert draft.client.get(f"{draft.address}/armies/{name}").status_code == 400


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        'armies = ["{path}"]',
        'armies = "mine.toml"',
        'tables = "{path}"',
        'missions = "{path}"',
        'against = {{ tables = "{path}" }}',
        'bots = "{path}"',
        'bots = "standard:weights"',
        'bots = "standard:a=b.toml"',
    ],
)
def test_no_claim_names_a_file(begin, tmp_path, line):
    claim = 'base = "fifth"\n[[claim]]\nid = "x"\nmetric = "draws"\ndirection = "up"\nmatters = "3%"\n'
    text = claim + line.format(path=(tmp_path / "other.toml").as_posix())
    assert "is a file" in begin("fifth").refusal("text", text=text)


def test_what_is_not_modelled_is_listed_by_unit(begin):
    draft = begin("fifth")
    army = "Unit,Role,Points,Model,Count,WS,BS,S,T,W,I,A,Ld,Sv,Unmodelled\n"
    army += "Mob,Troops,60,Lad,10,4,2,3,4,1,2,2,7,6+,Rites of Battle"
    answer = upload(draft, "Mob.CSV", army.encode("utf-16"))
    assert answer.status_code == 200, answer.text
    muster = draft.client.get(f"{draft.address}/armies/{answer.json()['name']}").json()
    assert muster["unmodelled"] == [{"unit": "Mob", "what": "Rites of Battle"}]


def test_a_patch_stands_on_no_file_and_is_never_python(begin, host, tmp_path):
    draft, other = begin("fifth"), begin("biomorph", title="Other")
    (file := tmp_path / "real.toml").write_text('base = "biomorph"')
    for name in (file.as_posix(), other.name, f"fifth+{file.as_posix()}"):
        assert "unknown rule set" in draft.refusal("text", text=f'base = "{name}"')
        assert "unknown rule set" in draft.refusal("text", text=f'base = "fifth"\nborrow = "{name}/massive-trauma"')
        assert host.post("/api/workshop", json={"title": "X", "bases": [name]}).status_code == 400
    claim = f'[[claim]]\nid = "x"\nmetric = "score:{file.as_posix()}"\ndirection = "above 50%"'
    assert "is a file" in draft.refusal("text", text=f'base = "fifth"\n{claim}')
    assert "no Python" in host.post("/api/uploads/patch", params={"name": "a.PY"}, content="BASE = 'fifth'").text
    assert begin("fifth", title="run.py").name == "run-py.toml"


def test_no_army_and_no_attack_names_a_file_elsewhere(begin, club, tmp_path):
    draft = begin("fifth")
    houserule.army_template(file := tmp_path / "real.toml", rules="fifth")
    reaching = f'catalogue = "{tmp_path.as_posix()}/codex.cat"\n{file.read_text()}'
    assert "another folder" in upload(draft, "reaching.toml", reaching).text
    # A catalogue is kept unread, so it must never be taken for an army.
    assert upload(draft, "disguised.cat", reaching).status_code == 200
    for name in ("disguised.cat", str(file), "../../../real.toml"):
        assert "unknown army" in draft.ask("odds", attacker={"army": name}, target={}).text
        assert (
            "unknown army" in draft.client.post("/api/matches", json={"rules": draft.name, "armies": [name] * 2}).text
        )
    answer = draft.ask("odds", attacker={"words": ["elite:", "Pathwardens"]}, target={}).json()
    assert "Unknown word" in answer["fault"]["words"]
    (club.library.folder / "armies" / "placed.toml").write_text(reaching)
    assert "placed.toml" not in club.library.armies(club.desk.open(draft.name).rules)
    assert "another folder" in draft.client.get(f"{draft.address}/armies").json()["armies"][0]["fault"]


def test_guests_reach_nothing(begin, guest):
    draft = begin("fifth")
    for path in ("/workshop", "/api/workshop", draft.address, f"{draft.address}/file"):
        assert guest.get(path).status_code == 403
