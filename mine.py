from houserule.kit import Charged, Claim, Metric, Variant

BASE = "fifth"
WITHOUT = ["run"]

FAILED = Metric(
    "failed_charges",
    "Charges that fell short",
    lambda game: sum(isinstance(event, Charged) and not event.reached for event in game.events),
)
CLAIMS = [
    Claim("fewer-failures", "Fewer charges fail.", "failed_charges", "down", 0.1, is_relative=True),
    Claim("pinning-is-minor", "Pinning matters little.", "points_lost", "unchanged", 0.02, against=Variant(off=["pinning"])),
]
