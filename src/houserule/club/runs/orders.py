"""An experiment as the page asks for it, and as a call of the public API."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from houserule.bots import BOTS
from houserule.club.fixtures import listed, missions_of
from houserule.club.library import Library
from houserule.engine.errors import HouseruleError
from houserule.lab.ledger import Ledger
from houserule.lab.metrics import gauges_of
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.sweep.dials import spelt
from houserule.patches import base_of, find_rules

MOST_ARMIES = 12

Words = Annotated[str, Field(max_length=300)]


class Order(BaseModel):
    """Rules and armies have the library's names. What is left out is as on the command line."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    kind: Literal["playtest", "ablate", "sweep", "exploit", "balance"]
    rules: Words
    armies: list[Words] = Field([], max_length=MOST_ARMIES)
    table: Words | None = None
    mission: Words | None = None
    bot: Words = "standard"
    games: int | None = None
    precision: float | None = None
    minutes: float | None = None
    seed: int = 0
    rulings: bool = False
    vary: list[Words] = Field([], max_length=2)
    goal: Words | None = None


def arguments_of(order: Order, library: Library) -> dict[str, Any]:
    """For the function that has the order's `kind` for its name."""
    typed = library.typed(order.rules)
    rules = find_rules(typed)
    [bot] = listed("bot", order.bot, list(BOTS))
    if order.kind == "sweep" and not order.vary:
        raise HouseruleError("choose a setting to try.")
    own: dict[str, dict[str, Any]] = {
        "playtest": {"bot": bot, "all_claims": True},
        "ablate": {"bot": bot, "rulings": order.rulings},
        "sweep": {"bot": bot, "vary": order.vary, "goal": order.goal},
        "exploit": {},
        "balance": {"bot": bot},
    }
    return own[order.kind] | {
        "rules": typed,
        "armies": [library.army(rules, name) for name in order.armies],
        "tables": listed("table", order.table, list(rules.system.tables(rules))),
        "missions": listed("mission", order.mission, missions_of(rules)),
        **order.model_dump(include={"games", "precision", "minutes", "seed"}),
    }


def menus_for(library: Library, name: str) -> dict[str, Any]:
    """What an order under these rules can name. The rules' own settings come before those that they inherit."""
    typed = library.typed(name)
    rules = find_rules(typed)
    entries = sorted(rules.entries.values(), key=lambda entry: entry.rule_set != rules.rule_sets[-1].name)
    metrics = {}
    if rules.system.armies():
        metrics = gauges_of(draw_up(Terms((ArmPlan(typed),))), Ledger([], (), 0, False, 0.0))
    return {
        "has_base": base_of(typed) is not None,
        "tables": list(rules.system.tables(rules)),
        "missions": missions_of(rules),
        "bots": list(BOTS),
        "settings": [
            {"name": f"{entry.rule.id}.{setting}", "value": spelt(value), "summary": entry.rule.summary}
            for entry in entries
            if entry.in_force
            for setting, value in entry.rule.settings.items()
        ],
        "metrics": [{"name": key, "label": gauge.label, "unit": gauge.unit} for key, gauge in metrics.items()],
    }
