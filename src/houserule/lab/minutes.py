"""How long people would take over a game, from what they would have to do."""

from houserule.lab.records import Record

SECONDS_A_ROLL = 8.0
SECONDS_A_DIE = 1.0
SECONDS_A_MODEL = 5.0
SECONDS_A_DECISION = 5.0

MODEL = (
    f"Table minutes are an estimate: {SECONDS_A_ROLL:g} seconds to make each roll, {SECONDS_A_DIE:g} more for each "
    f"die in it, {SECONDS_A_MODEL:g} for each model moved or set down, and {SECONDS_A_DECISION:g} for each decision. "
    "Nobody was timed, and laying out terrain and looking up rules are left out, so trust a change more than a total."
)


def table_minutes(record: Record) -> float:
    seconds = (
        SECONDS_A_ROLL * record.roll_steps
        + SECONDS_A_DIE * record.dice_rolled
        + SECONDS_A_MODEL * record.models_moved
        + SECONDS_A_DECISION * record.decisions
    )
    return seconds / 60
