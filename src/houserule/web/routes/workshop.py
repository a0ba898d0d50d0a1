"""The workshop. Each edit names the revision that it was made on, and is answered with the patch as it then stands."""

from collections.abc import Callable

from fastapi import APIRouter, Response
from pydantic import Field

from houserule.club.house import Club
from houserule.club.workshop.armies import armies_for, muster_of
from houserule.club.workshop.claims import ClaimDraft, add_claim
from houserule.club.workshop.desk import Asked, Patch, Phrase, one_line
from houserule.club.workshop.odds import Attack, odds_of
from houserule.club.workshop.own_rules import RuleDraft, put_rule, try_rule
from houserule.club.workshop.refits import Refit, add_refit
from houserule.club.workshop.switchboard import set_setting, switch
from houserule.club.workshop.views import SectionKind, remove_section, shelf_of, view_of
from houserule.engine.files import MOST_TOML_BYTES
from houserule.web.replies import TheClub, download, page, reply

router = APIRouter()


class NewPatch(Asked):
    title: Phrase
    bases: list[Phrase] = Field(min_length=1, max_length=8)


class Edit(Asked):
    revision: Phrase


class NewText(Edit):
    text: str = Field(max_length=MOST_TOML_BYTES)


class Naming(Edit):
    title: Phrase
    version: Phrase


class Switch(Edit):
    rule: Phrase
    on: bool


class NewSetting(Edit):
    rule: Phrase
    setting: Phrase
    value: Phrase


class NewRule(Edit):
    draft: RuleDraft


class NewRefit(Edit):
    draft: Refit


class NewClaim(Edit):
    draft: ClaimDraft


class Removal(Edit):
    kind: SectionKind
    index: int


@router.get("/workshop")
def workshop_page() -> Response:
    return page("workshop")


@router.get("/api/workshop")
def shelf(club: TheClub) -> Response:
    return reply(shelf_of(club.library))


@router.post("/api/workshop")
def begin(club: TheClub, asked: NewPatch) -> Response:
    return reply({"name": club.desk.begin(asked.title, asked.bases)})


@router.get("/api/workshop/{name}")
def view(club: TheClub, name: str) -> Response:
    return reply(view_of(club.desk.open(name)))


@router.delete("/api/workshop/{name}")
def remove_patch(club: TheClub, name: str) -> Response:
    club.library.remove("patches", name)
    return reply({})


@router.get("/api/workshop/{name}/file")
def patch_file(club: TheClub, name: str) -> Response:
    return download(name, club.desk.open(name).text)


def _edit(club: Club, name: str, asked: Edit, rewrite: Callable[[Patch], str]) -> Response:
    return reply(view_of(club.desk.edit(name, asked.revision, rewrite)))


@router.post("/api/workshop/{name}/text")
def put_text(club: TheClub, name: str, asked: NewText) -> Response:
    return _edit(club, name, asked, lambda _: asked.text)


@router.post("/api/workshop/{name}/title")
def rename(club: TheClub, name: str, asked: Naming) -> Response:
    def renamed(patch: Patch) -> str:
        manuscript = patch.manuscript()
        manuscript.put_at_top({"name": one_line(asked.title) or None, "version": one_line(asked.version) or None})
        return manuscript.text

    return _edit(club, name, asked, renamed)


@router.post("/api/workshop/{name}/switch")
def switch_rule(club: TheClub, name: str, asked: Switch) -> Response:
    return _edit(club, name, asked, lambda patch: switch(patch, asked.rule, asked.on))


@router.post("/api/workshop/{name}/setting")
def change_setting(club: TheClub, name: str, asked: NewSetting) -> Response:
    return _edit(club, name, asked, lambda patch: set_setting(patch, asked.rule, asked.setting, asked.value))


@router.post("/api/workshop/{name}/try")
def try_out(club: TheClub, name: str, draft: RuleDraft) -> Response:
    return reply(try_rule(club.desk.open(name), draft))


@router.post("/api/workshop/{name}/rule")
def save_rule(club: TheClub, name: str, asked: NewRule) -> Response:
    return _edit(club, name, asked, lambda patch: put_rule(patch, asked.draft))


@router.post("/api/workshop/{name}/change")
def save_refit(club: TheClub, name: str, asked: NewRefit) -> Response:
    return _edit(club, name, asked, lambda patch: add_refit(patch, asked.draft))


@router.post("/api/workshop/{name}/claim")
def save_claim(club: TheClub, name: str, asked: NewClaim) -> Response:
    return _edit(club, name, asked, lambda patch: add_claim(patch, asked.draft))


@router.post("/api/workshop/{name}/remove")
def remove_part(club: TheClub, name: str, asked: Removal) -> Response:
    return _edit(club, name, asked, lambda patch: remove_section(patch, asked.kind, asked.index))


@router.post("/api/workshop/{name}/odds")
def odds(club: TheClub, name: str, attack: Attack) -> Response:
    return reply(odds_of(club.library, club.desk.open(name), attack))


@router.get("/api/workshop/{name}/armies")
def armies(club: TheClub, name: str) -> Response:
    return reply(armies_for(club.library, club.desk.open(name)))


@router.get("/api/workshop/{name}/armies/{army}")
def muster(club: TheClub, name: str, army: str) -> Response:
    return reply(muster_of(club.library, club.desk.open(name), army))


@router.delete("/api/armies/{army}")
def remove_army(club: TheClub, army: str) -> Response:
    club.library.remove("armies", army)
    return reply({})
