"""What the author hopes of a hive, and the loophole that we suspect."""

from houserule.engine.claims import Claim, Variant

_EVADING = Variant(on=["evasive-attacker"])

CLAIMS = (
    Claim(
        "uncertain-progress",
        "Progress is uncertain: the attacker's moves often get it no deeper.",
        "setbacks",
        "above",
        0.05,
        level=0.25,
    ),
    Claim(
        "surprise-encounters",
        "Most encounters are surprises that the mover could not avoid.",
        "forced_encounters",
        "above",
        0.05,
        level=0.5,
    ),
    Claim(
        "evasion-pays",
        "A suspected loophole: the attacker does better by avoiding every fight and rolling for depth.",
        "attacker_score",
        "up",
        0.05,
        under=_EVADING,
        against=Variant(),
    ),
    Claim(
        "evasion-wins",
        "A suspected loophole: an attacker who avoids every fight wins more than its share.",
        "attacker_score",
        "above",
        0.05,
        level=0.5,
        under=_EVADING,
    ),
    Claim(
        "wins-without-fighting",
        "A suspected loophole: over one game in ten is then won in the depths by a unit that never fought.",
        "unfought_victories",
        "above",
        0.02,
        level=0.1,
        under=_EVADING,
    ),
    Claim(
        "wins-from-behind",
        "A suspected loophole: over one game in ten is won in the depths by an attacker who is losing the fight.",
        "stolen_victories",
        "above",
        0.02,
        level=0.1,
    ),
    Claim("feels-tense", "A battle in a hive feels tense."),
)
