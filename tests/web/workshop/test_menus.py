"""Whatever the menus offer must load, and must be read back as the same choices."""

import pytest

import houserule
from houserule.club.workshop.desk import Patch
from houserule.club.workshop.forms import read_by
from houserule.club.workshop.menus import menus_for
from houserule.club.workshop.own_rules import RuleDraft, put_rule, sentence, try_rule
from houserule.patches.written.rule_sections import read_rule

SEVEN = ("fifth", "biomorph", "hive", "ninth", "sametime", "firefight", "forgotten")
OWN_WORDS = 'statuses = ["inspired"]\n[counters]\nfavour = { per = "side" }\n'


def patch_of(base, more=""):
    return Patch("mine.toml", f'base = "{base}"\n{more}')


def fillings(form, every=True):
    """Each value of each blank, beside the usual values of the others. Without `every`, only the short lists."""
    yield {}
    for name, blank in form.blanks.items():
        values = [each.value for each in blank.choices] or [str(blank.least), str(blank.most)] * (blank.kind != "name")
        if every or name in ("who", "whom", "attack"):
            yield from ({name: value} for value in values[: None if every else 4] if value != blank.usual)


def around(key, phrase):
    """A rule's keys, with that phrase among them."""
    return {"test": phrase, "pass": "nothing"} if key == "test" else {"do": "nothing", key: phrase}


@pytest.mark.slow
@pytest.mark.parametrize("base", SEVEN)
def test_every_choice_of_every_menu_loads_and_is_read_back(base):
    words = patch_of(base, OWN_WORDS).words
    offered = 0
    for when in ("", "unit shoots"):
        for key, forms in menus_for(words, when, []).items():
            for form in forms:
                # What lasts for a time has the same blanks as what always holds.
                is_repeat = when and (key in ("when", "if") or "span" in form.blanks)
                for values in fillings(form, every=not is_repeat):
                    phrase = form.written(values)
                    keys = {"id": "mine", "when": when, **around(key, phrase)}
                    always = {"do": "+1 to hit rolls"} if not keys["when"] and key != "do" else {}
                    read_rule(words, keys | always)
                    reading = read_by(forms, phrase)
                    assert reading and reading.form.written(reading.values) == phrase
                    offered += 1
    assert offered > 400


@pytest.mark.slow
@pytest.mark.parametrize("base", ["fifth", "ninth", "firefight", "forgotten"])
def test_each_time_offers_only_the_conditions_and_effects_that_it_can_have(base):
    words = patch_of(base).words
    times = {
        form.written(values)
        for form in menus_for(words, "", [])["when"][1:]
        for values in [*fillings(form, every="event" in form.blanks), {"edge": "end"}, {"roll": "roll-off"}]
        if values.get("roll", "hit") in words.rolls
    }
    assert {"model slain", "unit is destroyed", "end of each round"} < times
    for when in sorted(times):
        menus = menus_for(words, when, [])
        for key in ("if", "do"):
            for form in menus[key]:
                for values in fillings(form, every=False):
                    read_rule(words, {"id": "mine", "when": when, **around(key, form.written(values))})


def test_a_rule_about_no_attack_is_offered_no_target_and_no_weapon():
    words = patch_of("fifth").words
    for effect, in_attack in (("+1 to run rolls", False), ("+1 to hit rolls", True)):
        forms = menus_for(words, "", [effect])["if"]
        assert [bool(read_by(forms, each)) for each in ("target is in cover", "weapon is heavy")] == [in_attack] * 2
    assert not read_by(forms, "weapon is fearless") and not read_by(forms, "unit is melta")


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("base", SEVEN)
def test_rules_from_the_menus_are_played_and_fire(base, tmp_path):
    patch = patch_of(base)
    waiting = {form.title: form for form in menus_for(patch.words, "model slain", [])["do"]}
    standing = menus_for(patch.words, "", [])
    drafts = [
        RuleDraft(name="Keen", parts={"if": ["turn >= 1"], "do": [standing["do"][0].written()]}),
        RuleDraft(name="Bounty", parts={"when": ["model slain"], "do": [waiting["Score points"].written()]}),
    ]
    for draft in drafts:
        patch = Patch(patch.name, put_rule(patch, draft))
    (file := tmp_path / "mine.toml").write_text(patch.text)
    game = houserule.play(str(file), bots="naive", seed=1)
    assert {"keen", "bounty"} <= set(game.fired)


@pytest.mark.parametrize(
    ("parts", "optional", "said"),
    [
        (
            {"if": ["Weapon is rapid fire", "the attacker has not ran", 'range <= 12"'], "do": ["shots +1"]},
            False,
            'If the weapon is rapid fire and the attacker has not run and the range is at most 12": shots +1.',
        ),
        (
            {
                "when": ["model slain"],
                "test": ["leadership"],
                "fail": ["unit becomes pinned"],
                "limit": ["once per turn"],
            },
            True,
            "When a model is slain, its owner may choose this: the unit takes a leadership test. "
            "If that is failed: the unit becomes pinned. At most once per turn for each unit.",
        ),
        (
            {"when": ["unit runs"], "do": ["unit takes 1 hits at strength 3 ap 5"]},
            False,
            "When a unit runs: the unit takes 1 hit at strength 3 AP 5.",
        ),
        ({"do": ["add 1 to hit rolls"]}, False, "At all times: add 1 to hit rolls."),
    ],
)
def test_a_rule_is_read_back_as_a_sentence(parts, optional, said):
    assert sentence(patch_of("fifth"), RuleDraft(parts=parts, optional=optional)) == said


@pytest.mark.parametrize(
    ("parts", "where", "words"),
    [
        ({"if": ["turn 1", "target is in cuver"], "do": ["shots +1"]}, ("if", 1), "Did you mean 'in-cover'?"),
        ({"if": ["target is in cover"], "do": ["+1 to run rolls"]}, ("if", 0), "No attack is being made"),
        ({"when": ["unit sneezes"], "do": ["nothing"]}, ("when", 0), "not understood"),
        ({"when": ["unit shoots"], "do": ["nothing"], "limit": ["often"]}, ("limit", 0), "A limit reads like"),
        ({"when": ["unit shoots"], "test": ["4+"], "fail": ["nothing", "explode"]}, ("fail", 1), "not understood"),
        ({}, (None, None), "This does nothing"),
    ],
)
def test_a_fault_is_laid_at_its_own_phrase(parts, where, words):
    fault = try_rule(patch_of("fifth"), RuleDraft(name="Mine", parts=parts))["fault"]
    assert (fault["key"], fault["at"]) == where and words in fault["words"]
