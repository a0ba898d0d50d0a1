"""What the author hopes of his update, which is compared with his earlier rules."""

from houserule.engine.claims import Claim, Variant

_OLD_WOUNDING = Variant(on=["old-wounding"])

CLAIMS = (
    Claim(
        "fewer-wound-rolls",
        "Fewer dice are rolled to wound.",
        "wound_dice",
        "down",
        0.1,
        is_relative=True,
        against=_OLD_WOUNDING,
    ),
    Claim(
        "fewer-sixes",
        "With rates of fire in place of penalties, fewer rolls need a 6.",
        "needing_six",
        "down",
        0.02,
        against=Variant(on=["old-hit-penalties"]),
    ),
    Claim(
        "same-odds",
        "Raising every level by 1 keeps about the old odds of wounding.",
        "hits_that_wound",
        "unchanged",
        0.05,
        against=_OLD_WOUNDING,
    ),
    Claim(
        "same-odds-with-one-stat",
        "The old odds are kept against a target with either Toughness or Armor.",
        "wounding_one_stat",
        "unchanged",
        0.05,
        against=_OLD_WOUNDING,
    ),
    Claim(
        "same-odds-with-two-stats",
        "The old odds are kept against a target with both Toughness and Armor.",
        "wounding_two_stats",
        "unchanged",
        0.05,
        against=_OLD_WOUNDING,
    ),
    Claim("shooters-hold-back", "Good shooters would rather not charge.", "shooters_closing", "below", 0.1, level=0.5),
    Claim("fighters-charge", "Good fighters would rather charge.", "fighters_closing", "above", 0.1, level=0.5),
    Claim(
        "standing-still-pays",
        "Standing still pays, so most shots are fired by models that have not moved.",
        "standing_shots",
        "above",
        0.05,
        level=0.5,
    ),
    Claim("mix-is-right", "The mix of firefights and charges is right."),
    Claim("easier-wound-targets", "What is needed to wound is easier to work out."),
)
