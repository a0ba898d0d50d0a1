"""A policy that is an object, frozen as it stands. The bytes go only to the user's own processes, and never to disk."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from pickle import Unpickler
from typing import Any

Policy = Callable[..., Any]
"""Takes an observation, and `info` if it has a parameter of that name, and returns an action. Or a class of such."""


def unwrapped(policy: Policy) -> Policy:
    while isinstance(policy, partial):
        policy = policy.func
    return policy


def freeze(policy: Policy) -> bytes:
    """The user's own module goes with it if it can, since importing that again would lose what it has learnt."""
    cloudpickle: Any = import_module("cloudpickle")
    name = str(getattr(unwrapped(policy), "__module__", ""))
    file = getattr(sys.modules.get(name), "__file__", None)
    is_own = file and not {"site-packages", "dist-packages"} & {*Path(file).parts}
    if is_own and name not in cloudpickle.list_registry_pickle_by_value():
        cloudpickle.register_pickle_by_value(sys.modules[name])
        try:
            with suppress(Exception):
                return bytes(cloudpickle.dumps(policy))
        finally:
            cloudpickle.unregister_pickle_by_value(sys.modules[name])
    return bytes(cloudpickle.dumps(policy))


def thaw(frozen: bytes) -> Policy:
    policy: Policy = _Thaw(BytesIO(frozen)).load()
    return policy


class _Thaw(Unpickler):
    """Makes each class anew. Cloudpickle would find the user's own by its id, and overwrite its methods with copies."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if module.startswith("cloudpickle") and name in ("_make_skeleton_class", "_make_skeleton_enum"):
            return lambda *given: found(*given[:-2], None, given[-1])
        return found
