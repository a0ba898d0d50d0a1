"""A user's policy in a form that any process can open: the text of its file, or the object pickled."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import lru_cache
from hashlib import file_digest, sha256
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from houserule.bots import POLICY_FILE, is_policy
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import MOST_TOML_BYTES, decode, read_bytes
from houserule.patches.programmed import run_module
from houserule.policies.snapshots import Policy, freeze, thaw, unwrapped

USUAL_NAME = "policy"
_MARK = 12


class Parcel(NamedTuple):
    typed: str
    run: str
    """New for each run, so that no process takes a policy that it loaded earlier for this one."""
    content: str | bytes
    file: str = ""
    name: str = ""
    fingerprint: str = ""
    """Of its text and the files that it lists. With no list there is no telling what it reads."""

    @property
    def spelt_out(self) -> str:
        """Its name in stores and saves. Games are reused only under the same one."""
        return f"{self.typed}@{self.fingerprint or self.run}"

    def open(self) -> Policy:
        """An object is as it was when it was packed."""
        if isinstance(self.content, bytes):
            return thaw(self.content)
        policy, fingerprint = _load(self.content, self.file, self.name, self.run)
        if self.fingerprint not in ("", fingerprint):
            raise HouseruleError("the policy's `files` are not as they were when the run began.", file=self.file)
        return policy


def pack(bots: Iterable[str | os.PathLike[str] | Policy]) -> tuple[tuple[str, ...], tuple[Parcel, ...]]:
    """The name of each bot, and those that are policies. This runs their files, so a user must have named them."""
    names, parcels = [], dict[object, Parcel]()
    for bot in bots:
        if callable(bot):
            if id(bot) not in parcels:
                parcels[id(bot)] = _pack_object(bot, [parcel.typed for parcel in parcels.values()])
            names.append(parcels[id(bot)].typed)
        elif isinstance(bot, str | os.PathLike):
            names.append(typed := os.fspath(bot))
            if typed not in parcels and is_policy(typed) and (named := POLICY_FILE.fullmatch(typed.strip())):
                parcels[typed] = _pack_file(typed, named["file"], named["name"])
        else:
            raise HouseruleError(f"a bot is a name, a file or a function, and not {bot!r:.60}.", place="--bot")
    return tuple(names), tuple(parcels.values())


def pack_stored(spelt_out: str, trusted: Iterable[str]) -> Parcel:
    """The policy of a stored game, if one of the `trusted` files has its file's name."""
    if not (named := POLICY_FILE.fullmatch(spelt_out.rpartition("@")[0].strip())):
        raise HouseruleError("a policy that was given as an object played this game, and no store can play it again.")
    wanted = named["file"].replace("\\", "/").rpartition("/")[2]
    for file in trusted:
        if Path(file).name.casefold() == wanted.casefold():
            return _pack_file(spelt_out, file, named["name"])
    raise HouseruleError(
        f"the Python policy {wanted[:100]} played this game, and a store runs no code by itself. "
        "If you have that file and trust it, name it with `houserule replay --trust`."
    )


def _pack_file(typed: str, file: str, name: str | None) -> Parcel:
    text, run = decode(read_bytes(file, MOST_TOML_BYTES), file), token_hex(_MARK // 2)
    file, name = os.path.abspath(os.path.expanduser(file)), name or USUAL_NAME
    return Parcel(typed, run, text, file, name, _load(text, file, name, run)[1])


def _pack_object(policy: Policy, taken: list[str]) -> Parcel:
    name = getattr(unwrapped(policy), "__name__", type(unwrapped(policy)).__name__).strip("<>")
    typed = f"<{name} {len(taken) + 1}>" if f"<{name}>" in taken else f"<{name}>"
    try:
        return Parcel(typed, token_hex(_MARK // 2), freeze(policy))
    except Exception as error:
        cause = f"the policy {typed} cannot be sent to other processes ({error}). Put it in a file, and name that."
        raise HouseruleError(cause) from error


@lru_cache(maxsize=8)
def _load(text: str, file: str, name: str, _run: str) -> tuple[Policy, str]:
    """The policy, and its fingerprint."""
    with _importing_from(Path(file).parent), redirect_stdout(sys.stderr):
        module = run_module(text, file)
    held = {key: each for key, each in vars(module).items() if callable(each)}
    if name not in held:
        own = [key for key, each in held.items() if getattr(each, "__module__", "") == module.__name__]
        hint = f"{unknown('function', name, own).cause} " if own else ""
        cause = f"{hint}A policy begins `def {USUAL_NAME}(observation):`, or is named as in {Path(file).name}:NAME."
        raise HouseruleError(cause, file=file)
    return held[name], _fingerprint(text, file, getattr(held[name], "files", None))


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """A policy imports its neighbours as a script would. They are then forgotten: another's may have the same names."""
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in sys.modules.keys() - before:
            top, file = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
            if top not in before and (file == folder / f"{top}.py" or folder / top in file.parents):
                del sys.modules[name]


def _fingerprint(text: str, file: str, files: object) -> str:
    if files is None:
        return ""
    if not isinstance(files, list | tuple) or not all(isinstance(each, str | os.PathLike) for each in files):
        raise HouseruleError('`files` should read like `policy.files = ["weights.npy"]`.', file=file)
    total = sha256(text.encode())
    for path in (Path(file).parent / each for each in files):
        try:
            with path.open("rb") as content:
                total.update(file_digest(content, "sha256").digest())
        except OSError as error:
            raise HouseruleError(f"`files` lists {path}, which cannot be read ({error.strerror}).", file=file) from None
    return total.hexdigest()[:_MARK]
