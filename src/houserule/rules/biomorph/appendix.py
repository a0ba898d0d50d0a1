"""The weapons that the patch's appendix makes suppressing or pinning."""

import re
from dataclasses import replace

from houserule.engine.rules import Rule, rule
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Profile, Weapon

SUPPRESSING = "suppressing"
FIRE_FRENZY = "fire-frenzy"
"""Of a walker that is in a fire frenzy for the whole game. No core rule rolls for one."""

# Where the appendix misspells a name, or lists spell it otherwise, each spelling stands here.
_SUPPRESSING = """
    assault cannon, heavy bolter, deathwind launcher, deathwind missile launcher, hellfire shell, surface detonation,
    psilencer, gatling psilencer, heavy psycannon, mindstrike missile,
    heavy stubber, hellfury missile, hot-shot lasgun, hot-shot laspistol, multiple rocket pod, punisher gatling cannon,
    griffon heavy mortar, burst cannon, ion cannon,
    spore mine explosion, spore mine cyst, spore mine launcher, terror from the deep,
    synaptic disintegrator, synaptic disintegrater, gauss cannon,
    big shoota, deffgun, snazzgun, da rippa, dakkacannon, dakkakannon,
    scatter laser, shuriken cannon, reaper launcher, tempest launcher, lasblaster, swooping hawk grenade pack,
    hawk's talon, shadow weaver, the maugetar, maugetar,
    disintegrator cannon, disintegrater cannon, void mine, casket of flensing, dark gate, orb of despair,
    sonic blaster, blastmaster, havoc launcher, deathscreamer, warpfire
"""
_SUPPRESSING_POWERS = "smite, fury of the wolf spirits, frazzle, doombolt"
_PINNING = """
    sniper rifle, whirlwind multiple missile launcher, whirlwind missile launcher, exitus rifle, mortar, rail rifle,
    barbed strangler, stranglethorn cannon, stranglethorn cannnon, strangleweb, lobba,
    sunrifle, ranger long rifle, shrieker cannon, baleblast, hexrifle
"""
_TRIMMINGS = re.compile(r"^(twinlinked|mastercrafted|(hull|pintle|sponson|turret)(mounted)?)+|s?(sponsons?)?$")


def _plain(name: str) -> str:
    """A name without its case, spaces, punctuation, plural, mounting or "twin-linked"."""
    return _TRIMMINGS.sub("", re.sub(r"[^a-z]", "", name.casefold()))


def _names(listed: str) -> frozenset[str]:
    return frozenset(map(_plain, listed.split(",")))


_GRANTS = ((SUPPRESSING, _names(_SUPPRESSING)), (q.PINNING, _names(_PINNING)))
_POWERS = _names(_SUPPRESSING_POWERS)


def granted_to(model: Profile, weapon: Weapon) -> set[str]:
    """A listed gun has the quality in all its modes, and a listed mode has it alone. A power must be psychic."""
    guns = [gun.name for gun in model.guns if any(mode.name == weapon.name for mode in gun.modes)]
    parts = {_plain(part) for name in (weapon.name, *guns) for part in (name, *re.split(r"[():,]| - ", name))}
    granted = {quality for quality, names in _GRANTS if not names.isdisjoint(parts)}
    if FIRE_FRENZY in model.qualities or (q.PSYCHIC in weapon.qualities and not _POWERS.isdisjoint(parts)):
        granted.add(SUPPRESSING)
    return granted


@rule("suppressing-weapons", needs="suppression")
class SuppressingWeapons(Rule):
    """The weapons that the appendix names, in imported armies too, are suppressing or pinning."""

    def weapon_profile(self, game: Battle, model: Profile, usual: Weapon) -> Weapon:
        granted = set() if usual.type == "melee" else granted_to(model, usual)
        return usual if granted <= usual.qualities else replace(usual, qualities=usual.qualities | granted)
