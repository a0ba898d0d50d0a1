"""New forces from a force's fire teams. It is their models that have prices."""

from collections.abc import Sequence
from typing import Any

from houserule.armies.lists import rewritten, sections, without
from houserule.armies.spellings import MOST_LETTERS, title
from houserule.engine.army import Army
from houserule.engine.lists import Copy, ListRules
from houserule.rules.forgotten.profiles import ListedTeam


class TeamLists(ListRules):
    def document(self, army: Army[ListedTeam], name: str, copies: Sequence[Copy]) -> dict[str, Any]:
        """A team at another price gets models of its own, which share the change."""
        listed = sections(army.document, "model")
        kinds = {title(next(kind[key] for key in kind if key not in without(kind, "name"))): kind for kind in listed}
        teams = []
        for copy in copies:
            team, members = army.units[copy.of], []
            for model in team.models:
                member = model.name
                if copy.points is not None and copy.points != team.points:
                    member = f"{model.name[: MOST_LETTERS - 12]} (team {copy.of + 1})"
                    share = model.points / team.points if team.points else 1 / team.model_count
                    price = {"name": member, "points": copy.points * share}
                    kinds[member] = rewritten(without(kinds[model.name], "cost"), price)
                members.append(member)
            teams.append({"name": copy.name, "quality": team.quality, "models": members})
        kept = without(army.document, "notices", "team")
        return rewritten(kept, {"name": name, "unit": teams, "model": list(kinds.values())})
