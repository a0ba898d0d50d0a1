import pytest


class Draft:
    """A patch that is open in the workshop, as a page has it."""

    def __init__(self, client, name):
        self.client, self.name, self.address = client, name, f"/api/workshop/{name}"
        self.view = client.get(self.address).json()

    def ask(self, deed, **content):
        return self.client.post(f"{self.address}/{deed}", json=content)

    def edit(self, deed, **content):
        answer = self.ask(deed, revision=self.view["revision"], **content)
        assert answer.status_code == 200, answer.text
        self.view = answer.json()
        return self.view

    def refusal(self, deed, **content):
        """The file must be as it was."""
        answer = self.ask(deed, revision=self.view["revision"], **content)
        assert answer.status_code == 400, answer.text
        assert self.client.get(self.address).json() == self.view
        return answer.json()["error"]

    def rule(self, rule_id):
        return next(rule for chapter in self.view["chapters"] for rule in chapter["rules"] if rule["id"] == rule_id)


@pytest.fixture
def begin(host):
    def begin(*bases, title="Mine"):
        return Draft(host, host.post("/api/workshop", json={"title": title, "bases": bases}).json()["name"])

    return begin


@pytest.fixture
def drop_in(host):
    def drop_in(content, name="dropped.toml"):
        answer = host.post("/api/uploads/patch", params={"name": name}, content=content)
        assert answer.status_code == 200, answer.text
        return Draft(host, answer.json()["name"])

    return drop_in
