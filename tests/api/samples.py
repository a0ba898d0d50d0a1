"""A small result of every kind, with a name that is not safe in a page."""

import houserule

NAME = "<img src=x> & $é$"
ARMY = f'name = "{NAME}"\n[[bands]]\nname = "{NAME}"\nmodels = 3\ncost = 10\nguard = 6\n'
PATCH = f'''base = "fifth"
[[rule]]
id = "steady"
summary = "{NAME}"
do = "BS +1"
'''
SQUAD = f'''game = "fifth"
name = "{NAME}"
[weapons]
Rifle = {{ range = 24, S = 4, AP = 5, type = "Assault 1" }}
[profiles]
Scout = {{ WS = 3, BS = 3, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 7, Sv = "5+" }}
[[unit]]
name = "{NAME}"
role = "Troops"
points = 20
profile = "Scout"
weapons = ["Rifle"]
'''


def every_result(folder):
    army, patch, squad, store = (folder / name for name in ("army.toml", "steady.toml", "squad.toml", "games.sqlite"))
    for file, text in ((army, ARMY), (patch, PATCH), (squad, SQUAD)):
        file.write_text(text, encoding="utf-8")
    terms = {"armies": [army, "rabble"], "jobs": 1}
    results = [
        houserule.playtest("tiny-keen", games=20, store=store, **terms),
        houserule.duel("tiny", "standard", "random", games=4, **terms),
        houserule.ablate("tiny-keen", games=8, **terms),
        houserule.sweep("tiny-keen", {"keen-edge.bonus": [0, 1]}, games=4, **terms),
        houserule.balance("tiny", games=4, price_games=80, check_games=8, **terms),
        houserule.exploit("tiny", games=200, only="styles", bot="naive", **terms),
        houserule.tune("tiny", games=200, check_games=8, **terms),
        houserule.play("tiny", armies=[army, "rabble"]),
        houserule.replay(store, game=1),
        houserule.results(store),
        houserule.army(squad),
        houserule.list_rules(patch),
        houserule.list_words(patch),
        houserule.sheet(patch),
        houserule.sheet(patch, against="fifth"),
        houserule.new_patch("mine", base=patch, out=folder),
        houserule.attack_odds("fifth", "shots=1 BS=3 S=4 AP=2", "T=4 W=1 Sv=3+", against=patch),
        houserule.army_odds(patch, [squad, squad], jobs=1),
    ]
    return {type(result).__name__: result for result in results}
