"""Going on with a refereed game, whatever its screen asks."""

from contextlib import suppress
from functools import partial

from houserule.engine.errors import IllegalAnswer
from houserule.engine.screens import Action, Button


def _tap(random, bout):
    screen = bout.screen()
    if asked := screen.throw:
        bout.throw([random.randint(1, asked.sides) for _ in range(asked.count)])
        return
    controls = screen._replace(tabs=())._controls()
    button, fields = random.choice([each for each in controls if isinstance(each[0], Button)])
    with suppress(IllegalAnswer):  # A form may need more than it starts with.
        bout.act(Action(button.name, tuple(button.about), {name: field.value for name, field in fields.items()}))


def tap(club, token, random):
    return club.bouts.change(token, club.bouts.step(token), partial(_tap, random)).bout
