"""The command `odds`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

import houserule
from houserule.cli.options import Armies, Jobs, Json, Rules, Set, With, Without
from houserule.cli.showing import show_json, stray_prints_aside, switched
from houserule.engine.errors import HouseruleError

if TYPE_CHECKING:
    from houserule.lab.attacks import AttackAccount
    from houserule.lab.matchups import Matchups


def odds(
    rules: Rules,
    attacker: Annotated[
        str | None, Option("--attacker", metavar="SPEC", help='Stats, as in "shots=9 BS=4 S=5", or "ARMY: UNIT".')
    ] = None,
    target: Annotated[
        str | None, Option("--target", metavar="SPEC", help='Stats, as in "models=10 T=3 Sv=5+", or "ARMY: UNIT".')
    ] = None,
    against: Annotated[str | None, Option("--against", metavar="RULES", help="Show these rules beside them.")] = None,
    armies: Armies = None,
    seed: Annotated[int, Option("--seed", metavar="N", help="For odds that have to be sampled.")] = 0,
    jobs: Jobs = None,
    out: Annotated[str | None, Option("--out", metavar="DIR", help="Write a page into this folder too.")] = None,
    on: With = None,
    off: Without = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds of an attack.

    With armies and no units named, it sets every unit against every unit, and marks what the patch moved.
    """
    from houserule.api.odds import names_a_unit
    from houserule.report.odds_terminal import show_odds
    from houserule.report.terminal_progress import showing_progress

    terms = {"against": against, "seed": seed, "out": out, **switched(on, off, settings)}
    specs = [spec for spec in (attacker, target) if spec]
    result: AttackAccount | Matchups
    with stray_prints_aside():
        if armies and not (specs and names_a_unit(rules, armies, specs)):
            with showing_progress("attacks") as progress:
                result = houserule.army_odds(
                    rules, armies, attacker=attacker or "", target=target or "", jobs=jobs, progress=progress, **terms
                )
        elif attacker is None or target is None:
            raise HouseruleError("give both --attacker SPEC and --target SPEC, or else two armies, each with --army.")
        else:
            result = houserule.attack_odds(rules, attacker, target, armies=armies or (), **terms)
    if as_json:
        show_json(result.to_json())
    else:
        show_odds(result)
