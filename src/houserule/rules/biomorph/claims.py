"""What the author hopes of his patch, and what we infer from its changes."""

from houserule.engine.claims import Claim

CLAIMS = (
    Claim("faster-games", "Games take less time.", "table_minutes", "down", 0.05, is_relative=True),
    Claim("fewer-dice", "Fewer dice are rolled.", "dice_rolled", "down", 0.05, is_relative=True),
    Claim("fewer-rolls", "Play stops for a roll less often.", "roll_steps", "down", 0.05, is_relative=True),
    Claim("safer-deep-strikes", "Deep strikes are safer.", "deep_strike_mishaps", "down", 0.03),
    Claim("going-second-hurts-less", "Going second hurts less (our inference).", "first_player_score", "down", 0.03),
    Claim(
        "transports-lose-their-edge",
        "Transports lose some of their edge (our inference).",
        "mechanised_score",
        "down",
        0.03,
    ),
    Claim("more-fun", "Games are more fun, whatever the army."),
)
