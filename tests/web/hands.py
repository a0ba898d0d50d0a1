"""Playing on the page as a person does, and finding a game that has come to a given kind of question."""

from unittest.mock import patch

from houserule.bots import new_bot
from houserule.club.fixtures import Challenge, new_game
from houserule.club.match import Match, Seat
from houserule.patches import find_rules

PATIENCE = 180_000
"""Milliseconds. Bots may have a whole game to play, on a busy machine."""


def seated(club, rules, until=lambda decision: True, *, opponent="bot", armies=None, seed=5):
    """The links of a match that bots have played up to the first decision that suits."""
    shipped = list(club.library.armies(find_rules(rules)))
    with patch("houserule.club.fixtures.randbits", return_value=seed):
        game = new_game(club.library, Challenge(rules=rules, armies=armies or (shipped[0], shipped[-1])))
    bots = [new_bot("standard", seed, side) for side in (0, 1)]
    game.seat(bots)
    while not until(game.decision):
        game.answer(bots[game.decision.owner].decide(game.decision))
    match = Match(game, [Seat(), Seat("standard" if opponent == "bot" else None)])
    return club.matches.add(match, {"bot": [(0,)], "hot-seat": [(0, 1)], "friend": [(0,), (1,)]}[opponent])


def asked(topic, suits=lambda decision: True):
    """For `until`: the first side is to answer such a question."""
    return lambda decision: decision.owner == 0 and decision.topic == topic and suits(decision)


def has_targets(decision):
    return sum(option.attacks for option in decision.options) > 1


class Hands:
    """It counts its `clicks`, of which a drag is one."""

    def __init__(self, page):
        self.page, self.clicks = page, 0
        page.set_default_timeout(PATIENCE)
        page.wait_for_selector(".game[data-step]")

    @property
    def view(self):
        return self.page.request.get(self.page.url.replace("/seat/", "/api/seat/")).json()

    @property
    def step(self):
        return int(self.page.get_attribute(".game", "data-step"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, locator):
        self.clicks += 1
        locator.click()

    def wait(self, after=-1):
        """Until the page has moved on from a step, and has a question or the result."""
        self.page.wait_for_selector(f".game:not([data-step='{after}']):is([data-waiting=you], [data-waiting=nobody])")

    def play(self, deed):
        """The view once a deed, and whatever the bots do after it, is done."""
        step = self.step
        deed()
        self.wait(step)
        return self.view

    def press(self, locator):
        return self.play(lambda: self.click(locator))

    def leave(self, words):
        self.click(self.button("Bot plays on"))
        return self.press(self.page.locator("#spans button", has_text=words))

    def ask_me(self, *topics):
        self.button("Options").click()
        self.page.get_by_text("What to ask me").click()
        for topic in topics:
            choice = self.page.locator(f"dialog select[name='{topic}']")
            self.play(lambda choice=choice: choice.select_option(label="Ask me"))
        self.button("Done").click()

    def pixel(self, x, y):
        """Where a point of the table is on the screen."""
        script = "(map, [x, y]) => new DOMPoint(x, -y).matrixTransform(map.getScreenCTM()).toJSON()"
        point = self.page.locator(".surface > svg").last.evaluate(script, [x, y])
        return point["x"], point["y"]

    def ghosts(self):
        """Where the move in hand would leave each model: x, y and facing."""
        self.page.wait_for_selector(".verdict[aria-busy=false]")
        script = r"all => all.map(it => it.getAttribute('transform').match(/-?[\d.]+(e-?\d+)?/g).map(Number))"
        return [(x, -y, -turn % 360) for x, y, turn in self.page.locator(".ghost").evaluate_all(script)]

    def drag(self, start, end):
        self.pull(start, end)
        return self.ghosts()

    def pull(self, start, end):
        self.clicks += 1
        mouse = self.page.mouse
        mouse.move(*self.pixel(*start))
        mouse.down()
        mouse.move(*self.pixel(*end), steps=2)
        mouse.up()

    def swipe(self, *fingers):
        """Each finger goes from one pixel to another."""
        screen = self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": a + share * (c - a), "y": b + share * (d - b)} for (a, b), (c, d) in fingers]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def answer(self, view):
        """Makes a choice of its own, and says how: by the question's shape, with "dragged" before it if it was."""
        question, page = view["question"], self.page
        shape = question["shape"]
        if "mover" in question and self._drags(view):
            self.press(page.locator(".handling .primary"))
            return f"dragged {shape}"
        if shape == "subset":
            boxes = page.locator(".option input")
            spare = [number for number in range(boxes.count()) if number not in question["default"]]
            if len(question["default"]) > max(1, question["least"]):
                self.click(boxes.nth(question["default"][0]))
            elif spare and question["default"] and question["least"] == question["most"]:
                self.click(boxes.nth(question["default"][0]))
                self.click(boxes.nth(spare[0]))
        elif shape == "assign" and len(usual := question["default"]) > 1:
            # Any reordering of a legal answer is legal.
            page.locator(".answers select").first.select_option(str(usual[-1]))
            page.locator(".answers select").last.select_option(str(usual[0]))
        if shape in ("subset", "assign"):
            self.press(page.locator(".prompt > .primary"))
        else:
            attacks = [each["attacks"] and not each["futile"] for each in question["options"]]
            attack = attacks.index(True) if any(attacks) else 0
            self.press(page.locator(".option").nth(attack))
        return shape

    def _drags(self, view):
        """Towards the middle of the table. It says whether that is legal."""
        pose = view["question"]["mover"]["pieces"][0]["pose"] or next(iter(self.ghosts()), None)
        if not pose:
            return False
        x, y = pose[:2]
        across, along = view["scene"]["width"] / 2 - x, view["scene"]["depth"] / 2 - y
        share = 5 / max(1, abs(across), abs(along))
        has_ghosts = self.drag((x, y), (x + share * across, y + share * along))
        return has_ghosts and not self.page.locator(".objection").count()
