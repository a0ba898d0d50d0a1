"""Psykers, and those of their powers that only put mortal wounds on an enemy."""

import re
from collections.abc import Sequence

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.rules.ninth.lists.roster.prose import MORTAL_WOUNDS, amount, excerpt, simplified
from houserule.rules.ninth.profiles import Power, Psyker

_PREAMBLE = re.compile(r"(?:witchfire[.:] )?(?:[^.]{1,60} has a warp charge value of \d+\. )?(?:if manifested, )?")
_VISIBLE = r"(?:(?:,| and)?(?: that is)? visible to (?:this psyker|the psyker|them|it))?"
_WITCHFIRE = re.compile(
    r"(?:select|choose|pick) (?:one|an?) (?:visible )?enemy unit (?:that is )?within (\d\d?)\" of (?:and visible to )?"
    rf"(?:this|the) psyker{_VISIBLE}[.;:] (?:that (?:enemy )?unit|it) suffers {MORTAL_WOUNDS}\.?"
)


def is_psyker(listing: Listing) -> bool:
    return {"cast", "deny"} <= listing.values.keys()


def is_power(listing: Listing) -> bool:
    return "warpcharge" in listing.values


def read_psyker(profile: Listing | None, known: Sequence[Listing], notes: list[str]) -> Psyker:
    powers = tuple(dict.fromkeys(filter(None, (_power(each, notes) for each in known))))
    if not profile:
        return Psyker(powers=powers)
    other = profile.values.get("other", "")
    if not spellings.is_blank(other) and spellings.fold(other) != "smite":
        notes.append(f"{profile.name}: {excerpt(other)}")
    return Psyker(_tries(profile, "cast", notes), _tries(profile, "deny", notes), powers=powers)


def _tries(profile: Listing, column: str, notes: list[str]) -> int:
    try:
        return spellings.whole(profile.values[column], 0, 6)
    except ValueError:
        notes.append(f"{profile.name}: {column} {excerpt(profile.values[column])} is played as 1")
        return 1


def _power(listing: Listing, notes: list[str]) -> Power | None:
    details = simplified(listing.values.get("details", ""))
    if spellings.fold(listing.name) == "smite":
        if (first := re.search(MORTAL_WOUNDS, details)) and first[1] != "d3":
            notes.append("its own form of Smite, which is played as the usual one")
        return None
    found = _WITCHFIRE.fullmatch(_PREAMBLE.sub("", details, count=1))
    charge = re.fullmatch(r"([2-9]|1[0-2])\+?", listing.values["warpcharge"])
    if not found or not charge:
        notes.append(f"the psychic power {listing.name}")
        return None
    return Power(listing.name, int(charge[1]), float(found[1]), amount(found[2]))
