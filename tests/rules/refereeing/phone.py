"""A phone at a real table, worked by the words on its screen."""

import json

from houserule.club.bout import Bout, Position
from houserule.engine.errors import IllegalAnswer
from houserule.engine.screens import Action, Button, Counter, Form, Listing, Panel, Pick, Prompt, UnitCard


class Phone:
    def __init__(self, rules, setup):
        self.bout = Bout(rules, setup)

    @property
    def screen(self):
        return self.bout.screen()

    @property
    def prompt(self):
        return next(part.text for part in self.screen.parts if isinstance(part, Prompt))

    @property
    def log(self):
        return [line.text for line in self.bout.log()]

    def restart(self):
        kept = json.loads(json.dumps(vars(self.bout.position)))
        self.bout = Bout(self.bout.rules, self.bout.setup, Position(**kept))
        return self

    def card(self, name):
        return next(card.note for card in self.screen.tabs[0].parts if card.title == name)

    def buttons(self):
        """Each with the name of its row or card."""
        screen = self.screen
        found = [("", button) for button in screen.buttons]
        for part in [*screen.parts, *screen.tabs[0].parts]:
            if isinstance(part, Listing):
                found += [(row.text, button) for row in part.rows for button in row.controls]
            elif isinstance(part, Panel | UnitCard):
                found += [(part.title, button) for button in part.controls]
        return found

    def offers(self, name):
        return [button.label for whose, button in self.buttons() if whose == name and button.label != "Correct"]

    def tap(self, label, name=""):
        [button] = [button for whose, button in self.buttons() if whose == name and button.label.startswith(label)]
        self.bout.act(Action(button.name, button.about))
        return self

    @property
    def form(self):
        return next((part for part in self.screen.parts if isinstance(part, Form)), None)

    def state(self, entries=None):
        """Sends the form. An entry's key is part of a field's label, and for a pick its value starts a choice."""
        form = self.form
        values = {field.name: field.value for field in form.fields}
        for words, value in (entries or {}).items():
            [field] = [field for field in form.fields if words in field.label]
            if isinstance(field, Pick):
                value = next(each for each, label in field.choices if label.startswith(value))
            values[field.name] = value
        self.bout.act(Action(form.button.name, form.button.about, values))
        return self

    def roll(self, what, needs, *faces):
        """Types in the dice, if the request is for that and needs that."""
        asked = self.screen.throw
        assert asked, self.prompt
        assert (what in asked.text, needs in asked.note, asked.count) == (True, True, len(faces)), asked
        self.bout.throw(list(faces))
        return self

    def fumble(self, random):
        """Uses any control with any values that it allows, or types in any dice. Gives the dice."""
        if asked := self.screen.throw:
            self.bout.throw(faces := [random.randint(1, asked.sides) for _ in range(asked.count)])
            return faces
        buttons = [each for _, each in self.buttons() if each.name != "correct" or random.random() < 0.03]
        buttons += [each for each in buttons if each.name in ("do", "pick")] * 2
        if (form := self.form) and random.random() < 0.9:
            button, values = form.button, {field.name: _any_value(field, random) for field in form.fields}
        else:
            button, values = random.choice(buttons or [Button("", "none")]), {}
        try:
            self.bout.act(Action(button.name, button.about, values))
        except IllegalAnswer:
            assert form
        return None


def _any_value(field, random):
    if random.random() < 0.7:
        return field.value
    if isinstance(field, Counter):
        return random.randint(field.least, min(field.most, 30))
    return random.choice(field.choices)[0] if isinstance(field, Pick) else not field.value
