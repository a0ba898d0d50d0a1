"""What the author hopes of his rules. Each of his questions is put as the answer "yes"."""

from houserule.engine.claims import Claim, Variant

_NO_FACING, _NO_DARKNESS = Variant(off=["vision-arc"]), Variant(off=["visibility"])
_SINGLE_MODELS = Variant(settings={"activation.team-size": 1})

CLAIMS = (
    Claim(
        "better-troops-lead",
        "Better troops control the order of moves.",
        "better_troops_lead",
        "above",
        0.05,
        level=0.5,
    ),
    Claim(
        "teams-work-short-handed",
        "A team with a member down still works: it attacks nearly as often as a whole one.",
        "short_handed_gap",
        "below",
        level=0.1,
    ),
    Claim("facing-matters", "Facing changes how deadly games are.", "points_lost", "changed", 0.03, against=_NO_FACING),
    Claim(
        "facing-allows-ambushes",
        "Facing lets more attacks come unseen.",
        "unseen_attacks",
        "up",
        0.05,
        against=_NO_FACING,
    ),
    Claim(
        "darkness-matters",
        "Darkness changes how deadly games are.",
        "points_lost",
        "changed",
        0.03,
        against=_NO_DARKNESS,
    ),
    Claim(
        "darkness-allows-ambushes",
        "Darkness lets more attacks come unseen.",
        "unseen_attacks",
        "up",
        0.05,
        against=_NO_DARKNESS,
    ),
    Claim(
        "single-models-reward-quality",
        "With single models in place of fire teams, better troops would have more control.",
        "better_troops_lead",
        "up",
        0.03,
        under=_SINGLE_MODELS,
        against=Variant(),
    ),
    Claim(
        "single-models-take-as-long",
        "A game of single models would take about as long.",
        "table_minutes",
        "unchanged",
        0.1,
        is_relative=True,
        under=_SINGLE_MODELS,
        against=Variant(),
    ),
    Claim(
        "moving-penalty-matters",
        "The -1 for moving earns its place: it changes how deadly games are.",
        "points_lost",
        "changed",
        0.03,
        against=Variant(settings={"paces.moving-modifier": 0}),
    ),
    Claim(
        "few-rolls-impossible",
        "The modifiers fit a d10: few rolls cannot pass.",
        "rolls_impossible",
        "below",
        level=0.05,
    ),
    Claim("few-rolls-certain", "The modifiers fit a d10: few rolls cannot fail.", "rolls_certain", "below", level=0.05),
    Claim(
        "few-shots-hopeless",
        "The modifiers fit a d10: few of the shots on offer cannot hit.",
        "shots_impossible",
        "below",
        level=0.1,
    ),
    Claim("worth-the-complexity", "Facing and darkness are worth their extra rules."),
    Claim("single-models-are-better", "Single models would make a better game than fire teams."),
)
