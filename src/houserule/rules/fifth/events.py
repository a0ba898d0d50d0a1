"""What happens in 5th edition, beyond the engine's own events."""

from houserule.engine.events import Event, Names, event


@event("combat-decided")
class CombatDecided(Event):
    """The wounds that each side lost in one melee."""

    wounds: tuple[int, int]

    def tell(self, names: Names) -> str:
        first, second = self.wounds
        if first == second:
            return "The combat is drawn"
        return f"{names.sides[first > second]} wins the combat by {abs(first - second)}"


@event("vehicle-damaged")
class VehicleDamaged(Event):
    unit: int
    model: int
    result: str

    def tell(self, names: Names) -> str:
        return f"{names.units[self.unit]}: {self.result}"


@event("deep-struck")
class DeepStruck(Event):
    unit: int
    safely: bool

    def tell(self, names: Names) -> str:
        return "" if self.safely else f"{names.units[self.unit]} suffers a deep strike mishap"


@event("objective-placed")
class ObjectivePlaced(Event):
    side: int
    x: float
    y: float

    def tell(self, names: Names) -> str:
        return f'{names.sides[self.side]} places an objective at {self.x:.0f}", {self.y:.0f}"'
