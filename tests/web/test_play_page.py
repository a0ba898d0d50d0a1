"""The play page, by mouse, finger and keyboard."""

from math import dist
from statistics import fmean

import pytest
from playwright.sync_api import expect

from tests.web.hands import PATIENCE, Hands, asked, has_targets, seated

expect.set_options(timeout=PATIENCE)

A_SQUAD_MOVES = asked("move", lambda decision: decision.models > 3)


def standing(view, unit):
    return [(each["x"], each["y"]) for each in view["scene"]["tokens"] if each["unit"] == unit]


def middle(poses):
    return fmean(pose[0] for pose in poses), fmean(pose[1] for pose in poses)


def inputs(club, link):
    with club.matches.using(link.match) as match:
        return list(match.game.inputs)


def test_a_unit_is_dragged_one_model_is_refused_by_name_and_all_is_undone(visit, club):
    [link] = seated(club, "firefight", A_SQUAD_MOVES)
    with visit(f"/seat/{link.token}") as page:
        hands = Hands(page)
        unit = hands.view["acting"]
        start = standing(hands.view, unit)
        x, y = start[0]
        expect(page.locator(".ring.reach").last).to_have_text('Move 6"')

        ghosts = hands.drag((x, y), (x + 3, y))
        assert middle(ghosts) == pytest.approx((middle(start)[0] + 3, middle(start)[1]), abs=0.5)
        expect(page.locator(".ring.range").first).to_be_attached()

        hands.button("Model by model").click()
        strayed = hands.drag(ghosts[0][:2], (x, y + 20))
        assert strayed[0][:2] == pytest.approx((x, y + 20), abs=0.2)
        assert strayed[1:] == ghosts[1:]
        summary = find_summary(club, link, "movement")
        expect(page.locator(".objection b")).to_have_text("Movement:")
        expect(page.locator(".objection small")).to_have_text(summary)
        expect(hands.button("Move here")).to_be_disabled()

        hands.button("Model by model").click()
        page.keyboard.press("Escape")
        ghosts = hands.drag((x, y), (x + 3, y))
        assert standing(hands.press(hands.button("Move here")), unit) == [ghost[:2] for ghost in ghosts]
        assert standing(hands.press(hands.button("Undo")), unit) == start


def find_summary(club, link, rule):
    with club.matches.using(link.match) as match:
        return match.game.rules.entries[rule].rule.summary


@pytest.mark.slow
def test_another_unit_is_picked_from_the_menu_or_by_dragging_it(visit, club):
    [link] = seated(club, "firefight", asked("next-unit", lambda decision: decision.rule != "set-up"))
    with visit(f"/seat/{link.token}") as page:
        hands = Hands(page)
        hands.wait()
        first, second, *_ = hands.view["other_units"]
        hands.button("Another unit").click()
        view = hands.press(page.locator("#other-units button").first)
        assert view["acting"] == first
        x, y = standing(view, second)[0]
        assert hands.play(lambda: hands.pull((x, y), (x + 3, y)))["acting"] == second
        expect(page.locator(".ghost")).to_have_count(len(standing(view, second)))


@pytest.mark.slow
def test_odds_and_a_profile_are_shown_before_a_target_is_taken_on_the_map(visit, club):
    [link] = seated(club, "firefight", asked("fire", has_targets))
    with visit(f"/seat/{link.token}") as page:
        hands = Hands(page)
        view, before = hands.view, inputs(club, link)
        number, target = [(n, each["unit"]) for n, each in enumerate(view["question"]["options"]) if each["attacks"]][1]
        spot = hands.pixel(*standing(view, target)[0])
        page.mouse.move(*spot)
        expect(page.locator(".odds li").first).to_contain_text("on average")
        expect(page.locator(".option.lit")).to_contain_text(view["question"]["options"][number]["label"])
        page.mouse.click(*spot)
        expect(page.locator(".inspector .profile")).to_contain_text("Nerve")
        expect(page.locator(".inspector .outlook li").first).to_be_visible()
        assert inputs(club, link) == before

        log = hands.play(lambda: page.mouse.click(*spot))["log"]
        assert inputs(club, link)[len(before)] == number
        faces = [face for entry in log if "dice" in entry for face in entry["dice"]["faces"]]
        for face in range(1, 7):
            expect(page.locator(f".log .die.pips{face}")).to_have_count(faces.count(face))


@pytest.mark.slow
def test_by_touch_at_the_size_of_a_phone(visit, club):
    [link] = seated(club, "firefight", A_SQUAD_MOVES)
    [firing] = seated(club, "firefight", asked("fire", has_targets))
    with visit(f"/seat/{link.token}", phone=True) as page:
        hands = Hands(page)
        unit = hands.view["acting"]
        start = standing(hands.view, unit)
        x, y = start[0]
        hands.swipe((hands.pixel(x, y), hands.pixel(x + 3, y)))
        page.wait_for_selector(".ghost")
        ghosts = hands.ghosts()
        assert middle(ghosts)[0] == pytest.approx(middle(start)[0] + 3, abs=0.5)
        assert standing(hands.play(hands.button("Move here").tap), unit) == [ghost[:2] for ghost in ghosts]

        page.goto(f"/seat/{firing.token}")
        hands, before = Hands(page), inputs(club, firing)
        inch = dist(hands.pixel(0, 0), hands.pixel(1, 0))
        hands.swipe(((170, 120), (140, 120)), ((230, 120), (260, 120)))
        assert dist(hands.pixel(0, 0), hands.pixel(1, 0)) == pytest.approx(2 * inch, rel=0.05)
        for button in page.locator("button:visible").all():
            assert min(button.bounding_box()["width"], button.bounding_box()["height"]) >= 44
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        target = page.locator(".option.attack").first
        target.tap()
        expect(page.locator(".odds .slain")).to_be_visible()
        assert inputs(club, firing) == before
        hands.play(target.tap)
        assert len(inputs(club, firing)) > len(before)
        hands.button("Armies").tap()
        page.locator(".unit-card").first.tap()
        expect(page.locator(".inspector h3")).to_contain_text("First Section")


@pytest.mark.slow
def test_by_keyboard_alone(visit, club):
    [link] = seated(club, "forgotten", asked("move"))
    with visit(f"/seat/{link.token}") as page:
        hands, keys = Hands(page), page.keyboard
        view, before = hands.view, inputs(club, link)
        x, y, _, _ = view["question"]["mover"]["pieces"][0]["pose"]
        expect(page.locator(".prompt h2")).to_be_focused()
        keys.press("ArrowLeft")
        keys.press("Shift+ArrowUp")
        [(*spot, facing)] = hands.ghosts()
        assert spot == pytest.approx((x - 1, y + 0.25), abs=0.01)
        keys.press("q")
        keys.press("q")
        assert hands.ghosts() == [(*spot, (facing + 30) % 360)]
        view = hands.play(lambda: keys.press("Enter"))
        assert [*spot, (facing + 30) % 360] in [[it["x"], it["y"], it["facing"]] for it in view["scene"]["tokens"]]

        expect(page.locator(".prompt h2")).to_be_focused()
        hands.play(lambda: keys.press("Control+z"))
        assert inputs(club, link) == before
        while not page.locator(".option:focus").count():
            keys.press("Tab")
        keys.press("Tab")
        page.wait_for_selector(".ghost")
        hands.play(lambda: keys.press("Enter"))
        assert inputs(club, link)[len(before)] == 1


@pytest.mark.slow
def test_a_location_is_chosen_on_the_diagram(visit, club):
    [link] = seated(club, "hive", asked("shift"))
    with visit(f"/seat/{link.token}") as page:
        hands = Hands(page)
        options, before = hands.view["question"]["options"], inputs(club, link)
        expect(page.locator(".region")).to_have_count(len(options))
        corners = options[-1]["region"]
        spot = hands.pixel(min(x for x, _ in corners) + 1, middle(corners)[1])
        hands.play(lambda: page.mouse.dblclick(*spot))
        assert inputs(club, link)[len(before)] == len(options) - 1


@pytest.mark.slow
def test_the_bot_plays_on_at_a_pace_until_the_player_takes_over(visit, club):
    [link] = seated(club, "firefight", A_SQUAD_MOVES)
    with visit(f"/seat/{link.token}") as page:
        hands, hurried = Hands(page), []
        page.emulate_media(reduced_motion="no-preference")
        page.on("request", lambda it: it.url.endswith("/advance") and hurried.append(it.post_data_json["hurry"]))
        hands.button("Bot plays on").click()
        with page.expect_response("**/advance"):
            hands.button("For the rest of the game").click()
        view = hands.press(hands.button("Take over again"))
        assert view["question"]
        assert not view["seats"][0]["away"]
        assert not any(hurried)
        hands.button("Bot plays on").click()
        hands.button("For the rest of the game").click()
        assert hands.press(hands.button("Hurry"))["over"]
        assert hurried[-1]


@pytest.mark.slow
def test_a_unit_can_move_as_it_is_let_go_and_the_habit_is_kept(visit, club):
    [link] = seated(club, "firefight", A_SQUAD_MOVES)
    with visit(f"/seat/{link.token}") as page:
        Hands(page).button("Options").click()
        page.get_by_label("A dragged unit moves").select_option(label="As I let go")
        page.reload()
        hands = Hands(page)
        unit = hands.view["acting"]
        start = standing(hands.view, unit)
        x, y = start[0]
        view = hands.play(lambda: hands.pull((x, y), (x + 3, y)))
        assert middle(standing(view, unit))[0] == pytest.approx(middle(start)[0] + 3, abs=0.5)


@pytest.mark.slow
def test_a_model_is_turned_by_its_handle_and_takes_its_arc_along(visit, club):
    [link] = seated(club, "forgotten", asked("move"))
    with visit(f"/seat/{link.token}") as page:
        hands = Hands(page)
        x, y, _, _ = hands.view["question"]["mover"]["pieces"][0]["pose"]
        page.locator(".handle circle").hover()
        page.mouse.down()
        page.mouse.move(*hands.pixel(x, y + 4), steps=2)
        page.mouse.up()
        assert hands.ghosts() == [pytest.approx((x, y, 90), abs=1)]
        arc = page.locator(".ghosts .arc .reach").bounding_box()
        assert arc["y"] + arc["height"] == pytest.approx(hands.pixel(x, y)[1], abs=4)
