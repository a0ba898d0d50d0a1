"""A whole patch file, or the rules in an army file, as a rule set."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from houserule.armies.own_rules import own_rules
from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule
from houserule.engine.ruleset import RuleSet
from houserule.patches.claims import check_claims
from houserule.patches.missions import mission_rules
from houserule.patches.written.changes import read_change
from houserule.patches.written.claims import read_claim
from houserule.patches.written.metrics import read_metric
from houserule.patches.written.phrases import as_word, is_called, one_of
from houserule.patches.written.rule_sections import Belongs, read_rule
from houserule.patches.written.sections import Section, read_number, read_settings, within
from houserule.patches.written.wording import Counter, Words, WrittenRuleSet

FORMAT = 1
OWN_KEYS = ("rules", "changes", "counters", "stats", "statuses")
"""Those that an army file may have too."""
_KEYS = (
    *("name", "version", "base", "author", "text", "format", "with", "without", "borrow", "settings", "qualities"),
    *(*OWN_KEYS, "missions", "metrics", "claims"),
)
_OTHER_NAMES = {
    "status": "statuses",
    "quality": "qualities",
    "description": "text",
    "summary": "text",
    "set": "settings",
}
_MOST_COUNT = 9999

Find = Callable[[str], RuleSet]


def read_patch(document: Mapping[str, Any], file: str, find: Find) -> RuleSet:
    """Checks the whole of a patch, down to composing it with its base."""
    try:
        patch = _read_patch(document, file, find)
        Rulebook([patch])
        check_claims(patch)
    except HouseruleError as error:
        raise (error if error.file else HouseruleError(error.cause, file=file, place=error.place)) from None
    return patch


def _read_patch(document: Mapping[str, Any], file: str, find: Find) -> RuleSet:
    if "base" not in map(as_word, document) and {"unit", "units"} & {*map(as_word, document)}:
        raise HouseruleError("this is an army, not a patch. Give it with --army.")
    section = Section(document, _KEYS, _OTHER_NAMES)
    if section.number("format", FORMAT, 1, 999) > FORMAT:
        raise HouseruleError(f"this release reads format {FORMAT}. A newer houserule may open it.", place="format")
    if not section.text("base"):
        raise HouseruleError('it needs a line that says what it changes, such as base = "fifth".')
    with within("base"):
        *beside, base = _find_bases(section.text("base"), find)
    lineage = list(dict.fromkeys(each for named in (*beside, base) for each in named.lineage))
    title = section.text("name") or PurePath(file.replace("\\", "/")).stem
    patch = WrittenRuleSet(
        name=_slug(title) or "patch",
        title=title,
        version=section.text("version"),
        origin="author",
        base=base,
        beside=beside,
        rules=(),
        qualities=_new_words(section, "qualities", [word for each in lineage for word in each.qualities]),
        switched_on=section.words("with"),
        switched_off=section.words("without"),
        settings=list(read_settings(section.table("settings"))),
    )
    if patch.name in [each.name for each in lineage]:
        patch = replace(patch, name=f"{patch.name}-{_slug(patch.version) or 'patched'}")
    for text in section.texts("borrow"):
        with within(f"borrow `{text}`"):
            patch = _borrow(patch, text, find)
    patch = _with_own_rules(patch, section, lineage)
    missions = mission_rules(section.items("missions"), file, base) if section.items("missions") else ()
    return _with_claims(replace(patch, rules=(*patch.rules, *missions)), section, file)


def _with_claims(patch: WrittenRuleSet, section: Section, file: str) -> WrittenRuleSet:
    """And with the metrics of its own that they may name."""
    for number, table in enumerate(section.items("metrics"), 1):
        with within(_place("metric", table, number)):
            taken = [metric.name for each in patch.lineage for metric in each.metrics]
            metric = read_metric(Words(patch.lineage), table, taken)
        patch = replace(patch, metrics=(*patch.metrics, metric), lends_metrics=True)
    rules = Rulebook([patch]) if section.items("claims") else None
    for number, table in enumerate(section.items("claims"), 1):
        assert rules
        with within(_place("claim", table, number)):
            patch = replace(patch, claims=(*patch.claims, read_claim(table, rules, file)))
    return patch


def _find_bases(text: str, find: Find) -> list[RuleSet]:
    """A `+` joins rule sets, unless it is part of a file's name."""
    try:
        return [find(text)]
    except HouseruleError:
        if "+" not in text:
            raise
    bases = [find(part.strip()) for part in text.split("+")]
    Rulebook(bases)
    return bases


def army_rules(document: Mapping[str, Any], rule_sets: Sequence[RuleSet], taken: Sequence[str] = ()) -> RuleSet:
    """An army's own rules, which hold for its units alone. Their ids begin with its name, unless that is `taken`."""
    name, known = str(document.get("name", "army")), dict[Army[Any], bool]()

    def belongs(army: Army[Any]) -> bool:
        if army not in known:
            known[army] = army.document == document
        return known[army]

    slug = _slug(name) or "army"
    slug += f"-{len(taken) + 1}" if slug in (*taken, *(each.name for each in rule_sets)) else ""
    patch = WrittenRuleSet(name=slug, title=name, origin="author", base=rule_sets[0], rules=())
    with within(f"the rules of {name}"):
        section = Section(own_rules(document), OWN_KEYS, _OTHER_NAMES)
        _check_units(section, rule_sets[0], document)
        return _with_own_rules(patch, section, rule_sets, f"{slug}/", belongs)


def _check_units(section: Section, game: RuleSet, document: Mapping[str, Any]) -> None:
    """A rule that names a unit which its army lacks could never act."""
    assert game.system
    army = game.system.load_army(document)
    for table in section.items("rules"):
        for name in _units_named(table):
            if not _has_unit(army, name):
                raise unknown("unit", name, [unit.name for unit in army.units], place=_place("rule", table, 0))


def without_absentees(document: Mapping[str, Any], army: Army[Any]) -> dict[str, Any]:
    """For a list of only some of an army's units: its own rules no longer name those that were left out."""
    rules = []
    for table in Section({"rules": document.get("rule", [])}, ["rules"]).items("rules"):
        named = _units_named(table)
        present = [name for name in named if _has_unit(army, name)]
        if present == named:
            rules.append(table)
        elif present:
            rules.append({key: present if _is_units_key(key) else value for key, value in table.items()})
    return {key: value for key, value in document.items() if key != "rule"} | ({"rule": rules} if rules else {})


def _is_units_key(key: str) -> bool:
    return as_word(key) in ("unit", "units")


def _units_named(table: object) -> list[str]:
    values = [value for key, value in table.items() if _is_units_key(key)] if isinstance(table, Mapping) else []
    return [name for value in values for name in Section({"units": value}, ["units"]).texts("units")]


def _has_unit(army: Army[Any], name: str) -> bool:
    described = [line.partition(":")[0] for unit in army.units for line in unit.describe()]
    return any(is_called(each, name) for each in (*(unit.name for unit in army.units), *described))


def _slug(name: str) -> str:
    return re.sub(r"[^\w]+", "-", name.casefold().replace("'", "").replace("_", "-")).strip("-")


def _new_words(section: Section, key: str, taken: Sequence[str]) -> list[str]:
    words = list(dict.fromkeys(section.words(key)))
    for word in words:
        _check_new(word, taken, key)
    return words


def _check_new(word: str, taken: Sequence[str], place: str) -> None:
    if not re.fullmatch(r"[^\W\d][\w-]*", word):
        raise HouseruleError(f"{word!r} should be made of letters, digits and hyphens.", place=place)
    if word in taken:
        raise HouseruleError(f"the game already has a {word!r}. Choose another word, or use the game's.", place=place)


def _borrow(patch: WrittenRuleSet, text: str, find: Find) -> WrittenRuleSet:
    """One rule of another patch, with those of that patch which it needs, and its words."""
    name, _, wanted = text.replace(":", "/").rpartition("/") if "/" in text or ": " in text else text.rpartition(".")
    if not name:
        raise HouseruleError('name the rule set and the rule, as in "biomorph/massive-trauma".')
    source, lineage = find(text[: len(name)].strip()), patch.lineage
    if source.lineage[0] is not lineage[0]:
        raise HouseruleError(
            f"{source.name!r} is played with the rules of {source.lineage[0].name!r}, not {lineage[0].name!r}."
        )
    have = {rule.id for each in lineage for rule in each.rules}
    offered: dict[str, type[Rule]] = {rule.id: rule for each in source.lineage[1:] for rule in each.rules}
    ids = [one_of("rule", wanted, offered)]
    for rule_id in ids:
        rule = offered[rule_id]
        ids += [each for each in (*rule.needs, *rule.replaces, *rule.removes) if each in offered and each not in ids]
    lenders = [each for each in source.lineage if each not in lineage]
    written = [each for each in lenders if isinstance(each, WrittenRuleSet)]
    return replace(
        patch,
        rules=(*patch.rules, *(rule for rule in offered.values() if rule.id in ids and rule.id not in have)),
        switched_on=[*patch.switched_on, *(each for each in ids if offered[each].optional)],
        rolls=(*patch.rolls, *(roll for each in lenders for roll in each.rolls)),
        statuses=(*patch.statuses, *(word for each in lenders for word in each.statuses)),
        qualities=(*patch.qualities, *(word for each in lenders for word in each.qualities)),
        options=dict(patch.options) | {kind: label for each in lenders for kind, label in each.options.items()},
        own_statuses=(*patch.own_statuses, *(word for each in written for word in each.own_statuses)),
        counters=(*patch.counters, *(counter for each in written for counter in each.counters)),
    )


def _read_counters(section: Section, key: str, taken: Sequence[str]) -> Iterator[Counter]:
    for typed, value in section.table(key).items():
        _check_new(name := as_word(typed), taken, key)
        with within(f"{key} > {typed}"):
            if not isinstance(value, Mapping):
                yield Counter(name, int(read_number(value, 0, _MOST_COUNT, "")))
                continue
            entry = Section(value, ("start", "per", "worth", "least", "most"), {"min": "least", "max": "most"})
            least = entry.number("least", 0, -_MOST_COUNT, _MOST_COUNT)
            most = entry.number("most", _MOST_COUNT, least, _MOST_COUNT)
            per: Any = one_of("value of `per`", entry.text("per", "unit"), ("unit", "weapon", "side", "game"))
            start, worth = entry.number("start", max(0, least), least, most), entry.number("worth", 0, -9999, 9999)
            yield Counter(name, int(start), per, worth, int(least), int(most))


def _place(kind: str, table: object, number: int) -> str:
    name = table.get("id") or table.get("name") if isinstance(table, Mapping) else None
    return f'{kind} "{str(name)[:60]}"' if name else f"{kind} {number}" if number else kind


def _with_own_rules(
    patch: WrittenRuleSet,
    section: Section,
    inherited: Sequence[RuleSet],
    prefix: str = "",
    belongs: Belongs | None = None,
) -> WrittenRuleSet:
    before = Words([*inherited, patch])
    glossary = before.glossary
    taken = [*before.model_stats, *before.weapon_stats, *glossary.numbers, "turn", "round", "range"]
    counters = [*_read_counters(section, "counters", taken), *_read_counters(section, "stats", taken)]
    statuses = _new_words(
        section, "statuses", [*before.statuses, *before.qualities, *glossary.afflictions, *glossary.truths]
    )
    patch = replace(patch, counters=(*patch.counters, *counters), own_statuses=(*patch.own_statuses, *statuses))
    words = Words([*inherited, patch])
    rules, rolls, options = list(patch.rules), list(patch.rolls), dict(patch.options)
    for number, table in enumerate(section.items("changes"), 1):
        with within(_place("change", table, number)):
            rules.append(read_change(words, table, number, prefix, belongs))
    for number, table in enumerate(section.items("rules"), 1):
        with within(_place("rule", table, number)):
            rule, own_rolls, label = read_rule(words, table, prefix, belongs)
        rules.append(rule)
        rolls += own_rolls
        words.rolls |= {roll.name: (roll.name,) for roll in own_rolls}
        options |= {rule.id: label} if label else {}
    return replace(patch, rules=rules, rolls=rolls, options=options)
