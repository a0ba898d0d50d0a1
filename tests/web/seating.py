"""Playing a match through the server's addresses, as its page does."""


class Chair:
    def __init__(self, client, token):
        self.client, self.token = client, token
        self.base = f"/api/seat/{token}"

    @property
    def view(self):
        return self.client.get(self.base).raise_for_status().json()

    def ask(self, action, **more):
        """The response, whatever its status. The step is the game's own unless one is given."""
        step = self.client.get(f"{self.base}/step").json()
        return self.client.post(f"{self.base}/{action}", json={"step": step} | more)

    def do(self, action, **more):
        return self.ask(action, **more).raise_for_status().json()

    def wait(self):
        """The view once the bots have had their go."""
        view = self.view
        while view["waiting"] == "bot":
            view = self.do("advance", hurry=True)
        return view

    def play(self, answers):
        """Takes the default so many times."""
        for _ in range(answers):
            self.do("answer", answer=self.wait()["question"]["default"])
        return self.wait()


def sit_down(host, client=None, **challenge):
    """A chair for each link of a new match."""
    asked = {"rules": "firefight", "armies": ["brutes", "colonists"]} | challenge
    links = host.post("/api/matches", json=asked).raise_for_status().json()["links"]
    return [Chair(client or host, link["token"]) for link in links]
