"""What happens in Firefight and in no other game."""

from houserule.engine.events import Event, Names, event


@event("lay-down")
class LayDown(Event):
    """`count` of a unit's `of` models."""

    unit: int
    count: int
    of: int

    def tell(self, names: Names) -> str:
        unit = names.units[self.unit]
        if self.count == self.of:
            return f"{unit} lies down"
        return f"{unit}: {self.count} of {self.of} {'lies' if self.count == 1 else 'lie'} down"


@event("opened-fire")
class OpenedFire(Event):
    """A unit's `shots` at a target, `standing` of them from models that had not moved."""

    unit: int
    target: int
    range: float
    shots: int
    standing: int
    pre_assault: bool
    in_cover: bool
    lying_down: bool

    def tell(self, names: Names) -> str:
        how = " before its assault" if self.pre_assault else "" if self.standing else " on the move"
        notes = [f'{self.range:.1f}"', *["in cover"] * self.in_cover, *["lying down"] * self.lying_down]
        return f"{names.units[self.unit]} fires{how} at {names.units[self.target]} ({', '.join(notes)})"
