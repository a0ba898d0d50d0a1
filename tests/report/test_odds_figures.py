import pytest

from houserule.lab.matchups import SLAIN, WOUNDS, Matchup
from houserule.report.odds_figures import slain_in


@pytest.mark.parametrize(("models", "wounds", "shown"), [(1, 1.5, "1.50w"), (1, 0.25, "0.25"), (5, 1.5, "0.25")])
def test_a_lone_model_of_several_wounds_shows_those(models, wounds, shown):
    figures = {SLAIN: (0.25, 0.0), WOUNDS: (wounds, 0.0)}
    assert slain_in(Matchup("Us", "Them", models, figures, None, True, (), False, ())) == shown
