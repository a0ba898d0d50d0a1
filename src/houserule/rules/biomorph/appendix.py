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
    sniper rifle, whirlwind multiple missile launcher, exitus rifle, mortar, rail rifle,
    barbed strangler, stranglethorn cannon, stranglethorn cannnon, strangleweb, lobba,
    sunrifle, ranger long rifle, shrieker cannon, baleblast, hexrifle
"""


def _plain(name: str) -> str:
    """A name without its case, spaces, punctuation, plural or "twin-linked"."""
    return re.sub(r"^(twinlinked|mastercrafted)+|s$", "", re.sub(r"[^a-z]", "", name.casefold()))


def _names(listed: str) -> frozenset[str]:
    return frozenset(map(_plain, listed.split(",")))


_GRANTS = ((SUPPRESSING, _names(_SUPPRESSING) | _names(_SUPPRESSING_POWERS)), (q.PINNING, _names(_PINNING)))


def granted_to(name: str) -> set[str]:
    """A mode such as "Thunderfire Cannon (Surface Detonation)" is matched by the weapon's name and by its own."""
    parts = {_plain(part) for part in (name, *re.split(r"[():,]| - ", name))}
    return {quality for quality, names in _GRANTS if not names.isdisjoint(parts)}


@rule("suppressing-weapons", needs="suppression")
class SuppressingWeapons(Rule):
    """The weapons that the appendix names, in imported armies too, are suppressing or pinning."""

    def weapon_profile(self, game: Battle, model: Profile, usual: Weapon) -> Weapon:
        granted = granted_to(usual.name) | ({SUPPRESSING} if FIRE_FRENZY in model.qualities else set())
        return (
            usual
            if usual.type == "melee" or granted <= usual.qualities
            else replace(usual, qualities=usual.qualities | granted)
        )
