"""A test of the author's belief that shots may be resolved in any order."""

from houserule.engine.rules import Rule, rule
from houserule.rules.common.phases import Phase
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.sametime.volley import DeclaredShots


@rule("reversed-volley", origin="ours", needs="declared-fire", optional=True)
class ReversedVolley(Rule):
    """To test whether order matters: the shots that were declared last are the first to be resolved."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return tuple(self._reversed(phase) if phase.name == "volley" else phase for phase in usual)

    def _reversed(self, volley: Phase) -> Phase:
        def begin(game: Battle) -> object:
            declared = game.memory(DeclaredShots)
            declared.pending(game).reverse()
            declared.saved.reverse()
            if declared.saved[1:]:
                game.note(self.id)
            return volley.begin(game)

        return volley._replace(begin=begin)
