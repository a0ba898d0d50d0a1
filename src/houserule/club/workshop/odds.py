"""One attack under a patch and under its base. Armies are the library's, and what is typed is never read as a file."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from houserule.club.library import Library
from houserule.club.workshop.desk import Asked, Patch, Phrase, capital
from houserule.club.workshop.own_rules import RuleDraft, put_rule
from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Side, Spec
from houserule.lab.attacks import ArmOdds, AttackAccount, idle_words
from houserule.odds import attacks
from houserule.patches import find_rules
from houserule.report import odds_figures as figures

MOST_PATHS, SAMPLES = 12_000, 600
"""Far below those of the command, since the odds are redrawn after each edit."""
ROLES = ("attacker", "target")
_SHARED = ("melee", "range")
"""Every game takes these, from either side."""
_COMMON = {"attacker": ("moved", "charging"), "target": ("cover",)}

Word = Annotated[str, Field(max_length=40)]


class Fighter(Asked):
    """A unit of an army, by its number, or else stats alone."""

    army: Phrase | None = None
    unit: int = 0
    stats: dict[Word, Word] = Field({}, max_length=40)
    words: list[Word] = Field([], max_length=40)


class Attack(Asked):
    attacker: Fighter
    target: Fighter
    melee: bool = False
    range: float | None = Field(None, ge=0, le=1000)
    draft: RuleDraft | None = None
    """A rule that is being written, to count as if it were saved."""
    closely: bool = False
    """With the command's limits, which may take some seconds."""


def odds_of(library: Library, patch: Patch, attack: Attack) -> dict[str, Any]:
    """With what each side can be given. Values are the base's and then the patch's."""
    if attack.draft:
        patch = Patch(patch.name, put_rule(patch, attack.draft))
    shared = "melee" if attack.melee else "" if attack.range is None else f"range={attack.range:g}"
    specs = [_spec(library, patch, attack.attacker, shared), _spec(library, patch, attack.target, "")]
    documents = [spec.army.document for spec in specs if spec.army]
    books = [
        find_rules(name, armies=documents, files=patch.rules.source.files) for name in (patch.name, patch.base.name)
    ]
    bare = [specs[0]._replace(text=shared), specs[1]._replace(text="")]
    asks = _asks(books[0], [bare, specs])
    try:
        account = _account(books, specs, attack.closely)
    except HouseruleError as error:
        role = error.place.removeprefix("--")
        return {"asks": asks, "fault": {"role": role if role in ROLES else None, "words": capital(error.cause)}}
    return {"asks": asks, "fault": None, **_shown(account)}


def _spec(library: Library, patch: Patch, fighter: Fighter, more: str) -> Spec:
    stats = [f"{name}={value.replace(' ', '')}" for name, value in fighter.stats.items() if value.strip()]
    text = " ".join([*stats, *fighter.words, more])
    if fighter.army is None:
        return Spec(text)
    army = library.read_army(patch.rules, fighter.army)
    if not 0 <= fighter.unit < len(army.units):
        raise HouseruleError(f"{army.name} has no such unit.")
    return Spec(text, army, army.units[fighter.unit])


def _asks(rules: Rulebook, attempts: list[list[Spec]]) -> dict[str, Any]:
    """Each side's words, and its stats with any usual values.

    Some stats are asked for only beside others, and a faulty one stops the asking. So the bare attack is tried too.
    """
    stats: dict[str, dict[str, str]] = {role: {} for role in ROLES}
    words = {role: {word for each in rules.rule_sets for word in each.tokens()} for role in ROLES}
    for specs in attempts:
        with suppress(HouseruleError):
            sides = [Side(spec, role) for spec, role in zip(specs, ROLES, strict=True)]
            with suppress(HouseruleError):
                rules.system.trial(rules, *sides)
            for side in sides:
                usual = dict(each.split("=", 1) for each in side.assumed if "=" in each)
                stats[side.role] |= usual
                stats[side.role] |= {name: "" for name in side.asked if name not in (*_SHARED, *stats[side.role])}
                words[side.role] |= side.known_words.difference(_SHARED)
    common = {role: [word for word in _COMMON[role] if word in words[role]] for role in ROLES}
    return {role: {"stats": stats[role], "words": sorted(words[role]), "common": common[role]} for role in ROLES}


def _account(books: list[Rulebook], specs: list[Spec], closely: bool) -> AttackAccount:
    """Where one is sampled both are, with the same dice, so that only the patch can part them."""
    most_paths, samples = (attacks.MOST_PATHS, attacks.SAMPLES) if closely else (MOST_PATHS, SAMPLES)
    reckon = partial(
        attacks.attack_odds, attacker=specs[0], target=specs[1], samples=samples, other_words=idle_words(books)
    )
    now = reckon(books[0], most_paths=most_paths)
    was = reckon(books[1], most_paths=most_paths if now.is_exact else 0)
    if now.is_exact and not was.is_exact:
        now = reckon(books[0], most_paths=0)
    return AttackAccount("", "", ArmOdds("the patch", now), ArmOdds("the base", was))


def _shown(account: AttackAccount) -> dict[str, Any]:
    def row(label: str, values: list[Any], is_chance: bool) -> dict[str, Any]:
        show = figures.chance if is_chance else figures.average
        shown = {"values": [float(each) for each in values[::-1]], "words": [show(each) for each in values[::-1]]}
        return {"label": capital(label), "shift": figures.shift(values, is_chance), **shown}

    odds = account.rules.odds
    return {
        "charts": [
            {"mean": row(each.title, each.means, False), "bars": [row(*bar, True) for bar in each.exactly]}
            for each in figures.histograms(account)
        ],
        "follows": [
            *(row(*each, True) for each in figures.what_follows(account)),
            *(row(*each, False) for each in figures.other_means(account)),
        ],
        "lost": [row(*each, False) for each in figures.where_lost(account)],
        "assumed": figures.assumptions(account),
        "samples": odds.samples,
        "is_unarmed": not odds.rolls and set(odds.wounds) == {0},
    }
