"""Patches and whole games written in Python."""

import sys
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from houserule.engine.errors import HouseruleError
from houserule.engine.rules import Rule
from houserule.engine.ruleset import RuleSet

Find = Callable[[str], RuleSet]


def run_patch(text: str, file: str, find: Find) -> RuleSet:
    module = _run(text, file)
    held = vars(module)
    if "BASE" not in held:
        raise HouseruleError('a patch names the rules that it changes, as in `BASE = "fifth"`.', file=file)
    rules = [
        each
        for each in held.values()
        if isinstance(each, type) and issubclass(each, Rule) and each.__module__ == module.__name__
    ]
    name = Path(file).stem
    return RuleSet(name=name, title=name, origin="author", rules=rules, base=find(held["BASE"]))


@cache
def _run(text: str, file: str) -> ModuleType:
    module = ModuleType(f"houserule_patch_{sha256(repr((text, file)).encode()).hexdigest()[:12]}")
    sys.modules[module.__name__] = module
    exec(compile(text, file, "exec"), vars(module))
    return module
