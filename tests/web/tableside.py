"""Using a referee through the server's addresses, as a phone does, by the words on its screen."""

from houserule.patches import find_rules

_STATS = 'M = 6, WS = "3+", BS = "3+", S = 4, T = 4, W = 1, A = 1, Ld = 7, Sv = "4+", keywords = ["INFANTRY"]'
_ARMOURY = f"""
[weapons]
Rifle = {{ range = 24, type = "Rapid Fire 1", S = 4, AP = 0, D = 1 }}
Cannon = {{ range = 48, type = "Heavy 1", S = 8, AP = -2, D = 3 }}
[profiles]
Trooper = {{ {_STATS} }}
"""


def squad(name, count=1, wounds=1, more="", weapons='["Rifle"]'):
    model = f'{{ name = "{name}", profile = "Trooper", count = {count}, W = {wounds}, weapons = {weapons} }}'
    return f'[[unit]]\nname = "{name}"\nrole = "Troops"\npoints = 50\n{more}\nmodel = [{model}]\n'


def army(club, name, *units):
    text = f'game = "ninth"\nname = "{name}"\n{_ARMOURY}{"".join(units)}'
    return club.library.add_army(find_rules("sametime"), f"{name}.toml", text.encode())


def patched(club, base, text):
    return club.library.add_patch("ours.toml", f'name = "Ours"\nbase = "{base}"\n{text}'.encode())


def within(value, *kinds):
    """The parts and controls of these kinds, in order."""
    if isinstance(value, dict):
        return [value] * (value.get("kind") in kinds) + within(list(value.values()), *kinds)
    return [found for each in value for found in within(each, *kinds)] if isinstance(value, list) else []


class Phone:
    def __init__(self, client, token):
        self.client, self.token, self.base = client, token, f"/api/referee/{token}"
        self.view = client.get(self.base).raise_for_status().json()

    @classmethod
    def start(cls, host, rules, *armies, **more):
        made = host.post("/api/bouts", json={"rules": rules, "armies": armies} | more)
        assert made.status_code == 200, made.text
        return cls(host, made.json()["token"])

    def ask(self, path, **content):
        return self.client.post(f"{self.base}/{path}", json={"step": self.view["step"]} | content)

    def do(self, path, **content):
        answer = self.ask(path, **content)
        assert answer.status_code == 200, answer.text
        self.view = answer.json()
        return self

    def use(self, control, **values):
        return self.do("act", name=control["name"], about=control["about"], values=values)

    @property
    def screen(self):
        return self.view["screen"]

    @property
    def prompt(self):
        return (self.screen["throw"] or within(self.screen, "Prompt")[0])["text"]

    @property
    def notes(self):
        return " ".join(within(self.screen, "Prompt")[0]["notes"])

    @property
    def buttons(self):
        return {each["label"]: each for each in within(self.screen, "Button")}

    @property
    def log(self):
        return [line["text"] for line in self.view["log"]]

    def rows(self, title):
        listing = next(each for each in within(self.screen, "Listing") if each["title"] == title)
        return {row["text"]: row["note"] for row in listing["rows"]}

    def part(self, title):
        return next(each for each in within(self.screen, "UnitCard", "Row", "Panel") if title in each.values())

    def tap(self, *labels):
        for label in labels:
            assert label in self.buttons, (self.prompt, list(self.buttons))
            self.use(self.buttons[label])
        return self

    def roll(self, *faces):
        """One die at a time."""
        for face in faces:
            self.do("dice", faces=[face])
        return self

    def set(self, label, value, of=None):
        """A pick is set by the words of a choice."""
        cards = [each for each in within(self.screen, "UnitCard", "Row") if of in (each.get("title"), each.get("text"))]
        fields = within(cards if of else self.screen, "Counter", "Toggle", "Pick")
        field = next(each for each in fields if each["label"] == label)
        if field["kind"] == "Pick":
            value = {words: choice for choice, words in field["choices"]}[value]
        return self.use(field, value=value)

    def go_to(self, words):
        """Does the usual thing until the heading has these words."""
        for _ in range(200):
            if words in self.screen["heading"]:
                return self
            if self.screen["throw"]:
                self.roll(1 + self.screen["throw"]["side"])
            else:
                self.use(max(self.screen["buttons"], key=lambda each: each["is_main"]))
        raise AssertionError(f"it never came to {words}")
