"""What went wrong in a user's Python, told by their own file, line and rule."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from types import FrameType

from houserule.engine.errors import HouseruleError
from houserule.engine.rules import Rule

USERS_PACKAGES: set[str] = set()
"""The top-level modules of the patch files and plugins that have been loaded."""


class WrongAnswer(TypeError):
    """A hook or a policy failed to give what the game can use. It names its own line, since it has returned."""

    def __init__(self, cause: str, file: str, line: int, rule: str) -> None:
        super().__init__(cause)
        self.file, self.line, self.rule = file, line, rule


def is_users_fault(error: BaseException) -> bool:
    return isinstance(error, WrongAnswer) or any(_is_users(frame) for frame, _ in walk_tb(error.__traceback__))


def describe_crash(error: BaseException) -> str:
    """One line, with the place in the code: the user's own, if any of theirs was running."""
    file, line, rule = _place(error)
    return f"{cause_of(error)} ({file}, line {line}{f', in the rule {rule!r}' if rule else ''})"


@contextmanager
def loading(file: str) -> Iterator[None]:
    """Turns whatever a user's module raises as it loads into bad input."""
    try:
        yield
    except SyntaxError as error:
        shown = f" in `{error.text.strip()[:120]}`" if error.text and error.text.strip() else ""
        mend = " Type straight quotes in place of curly ones." if "U+201" in error.msg else ""
        place = f"line {error.lineno}" if error.lineno else ""
        raise HouseruleError(f"{error.msg}{shown}.{mend}", file=error.filename or file, place=place) from None
    except (Exception, SystemExit) as error:
        if not is_users_fault(error):
            raise HouseruleError(f"cannot be loaded ({cause_of(error)}).", file=file) from None
        where, line, _ = _place(error)
        raise HouseruleError(f"{cause_of(error)}.", file=where, place=f"line {line}") from error


def _is_users(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in USERS_PACKAGES


def _place(error: BaseException) -> tuple[str, int, str]:
    if isinstance(error, WrongAnswer):
        return error.file, error.line, error.rule
    frames = list(walk_tb(error.__traceback__))
    users = [(frame, line) for frame, line in frames if _is_users(frame)]
    frame, line = (users or frames)[-1]
    selves = [each.f_locals.get("self") for each, _ in users or frames]
    rule = next((each.id for each in reversed(selves) if isinstance(each, Rule)), "")
    return frame.f_code.co_filename if users else Path(frame.f_code.co_filename).name, line, rule


def cause_of(error: BaseException) -> str:
    words = " ".join(str(error)[:300].split()).removesuffix(".")
    if isinstance(error, HouseruleError | WrongAnswer):
        return words
    return f"{type(error).__name__}{': ' if words else ''}{words}{_suggestion(error)}"


def _suggestion(error: BaseException) -> str:
    from difflib import get_close_matches

    if not isinstance(error, AttributeError) or not error.name:
        return ""
    close = get_close_matches(error.name, [name for name in dir(error.obj) if name[0] != "_"], n=1)
    return f"; perhaps {close[0]!r}" if close else ""
