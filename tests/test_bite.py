"""The command that breaks the authors' rules."""

import pytest

from houserule.engine.dice import ScriptedDice
from houserule.engine.errors import HouseruleError, IllegalAnswer
from scripts.bite import trials
from scripts.bite.breaks import BY_HAND, RULE_SETS, breaks_of


def test_every_authors_rule_has_a_break_and_what_is_written_by_hand_fits_the_code():
    breaks = [each for name in RULE_SETS for each in breaks_of(name)]
    assert BY_HAND["changes"].keys() <= {each.rule for each in breaks}
    assert BY_HAND["excused"].keys() <= {each.name for each in breaks}


def test_only_a_wrong_value_answer_or_roll_counts_as_a_failure():
    with pytest.raises(LookupError) as unscripted:
        ScriptedDice().faces("hit", 0, 6, 1)
    assert {trials.outcome_of(each) for each in (AssertionError(), IllegalAnswer("no"), unscripted.value)} == {"failed"}
    assert {trials.outcome_of(each) for each in (LookupError(), ImportError(), HouseruleError("no"))} == {"crashed"}
