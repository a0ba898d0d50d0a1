# cython: infer_types=True, wraparound=False
# mypy: disable-error-code="name-defined,no-untyped-def,no-untyped-call,attr-defined"
# ruff: noqa: F821 (the names that are missing here are C, in shortcuts.pxd)
"""Quicker named tuples and slotted dataclasses, of which a game makes some 6,000.

Python builds each through a generated function, and reads a named tuple's fields by its slowest route. Compiled, this
module has the fields filled in directly and read as slots. What a class does is unchanged: any call that is out of the
ordinary goes the usual way. Uncompiled, it does nothing.
"""

import sys
from dataclasses import MISSING, fields
from types import MemberDescriptorType
from typing import Any

import cython

MOST_FIELDS = 32
IS_POSSIBLE = bool(cython.compiled) and sys.implementation.name == "cpython" and sys.version_info < (3, 14)
"""From 3.14 a tuple also holds its hash, which would have to be filled in too."""

_FORMS = {}  # type: ignore[var-annotated]


class Form:
    """Where each argument of a class goes in its instances."""

    def __init__(self, names: Any, defaults: Any, offsets: Any, positional: int, is_tuple: bool) -> None:
        self.names, self.defaults = tuple(map(sys.intern, names)), tuple(defaults)
        self.count = len(self.names)
        self.positional = positional
        self.needed = self.count - len(self.defaults)
        self.items = self.count if is_tuple else 0
        for at, offset in enumerate(offsets):
            self.offsets[at] = offset

    def filled(self, kind, given, count, keywords):
        """None if the arguments do not plainly fit."""
        at: cython.Py_ssize_t
        keyword: cython.Py_ssize_t
        if count > self.positional:
            return None
        made = blank(kind, self.items)
        for at in range(count):
            fill(made, self.offsets[at], given[at])
        unused = len(keywords)
        for at in range(count, self.count):
            for keyword in range(len(keywords)):
                if item(keywords, keyword) == item(self.names, at):
                    fill(made, self.offsets[at], given[count + keyword])
                    unused -= 1
                    break
            else:
                if at < self.needed:
                    return None
                fill(made, self.offsets[at], item(self.defaults, at - self.needed))
        return None if unused else made

    def changed(self, original, changes):
        """None unless each change is plainly to a field of the named tuple."""
        at: cython.Py_ssize_t
        made = blank(type(original), self.items)
        unused = len(changes)
        for at in range(self.count):
            value = cython.cast(object, item(original, at))
            for name, change in changes.items():
                if name is self.names[at]:
                    value = change
                    unused -= 1
            fill(made, self.offsets[at], cython.cast(cython.pointer[PyObject], value))
        return None if unused else made


def _replacing(kind: Any, form: Form) -> Any:
    usual = kind._replace

    def _replace(self, /, **changes):
        made = form.changed(self, changes) if type(self) is kind else None
        return usual(self, **changes) if made is None else made

    return _replace


def _build(kind, given, flagged, named):
    form = _FORMS[kind]
    count = count_of(flagged)
    keywords = cython.cast(tuple, named) if named else ()
    made = form.filled(kind, given, count, keywords)
    if made is not None:
        return made
    values = [cython.cast(object, given[at]) for at in range(count + len(keywords))]
    return type.__call__(kind, *values[:count], **dict(zip(keywords, values[count:], strict=True)))


def _is_generated(method: Any) -> bool:
    return hasattr(method, "__code__") and method.__code__.co_filename == "<string>"


def _form_of(kind: Any) -> Any:
    """None unless making one does nothing but store its arguments."""
    if kind.__base__ is tuple and hasattr(kind, "_fields"):
        if not _is_generated(kind.__new__) or len(kind._fields) > MOST_FIELDS:
            return None
        offsets = [offset_of_item(at) for at in range(len(kind._fields))]
        for name, offset in zip(kind._fields, offsets, strict=True):
            setattr(kind, name, slot_at(kind, name, offset))
        form = Form(kind._fields, kind.__new__.__defaults__ or (), offsets, len(offsets), True)
        kind._replace = _replacing(kind, form)
        return form
    init: Any = vars(kind).get("__init__")
    if (
        not hasattr(kind, "__dataclass_params__")
        or not _is_generated(init)
        or hasattr(kind, "__post_init__")
        or kind.__dictoffset__
    ):
        return None
    is_guarded = kind.__setattr__ is not object.__setattr__ and not kind.__dataclass_params__.frozen
    if kind.__new__ is not object.__new__ or is_guarded:
        return None
    code, by_keyword = init.__code__, init.__kwdefaults__ or {}
    names = (*code.co_varnames[1 : code.co_argcount], *by_keyword)
    slots = [getattr(kind, name, None) for name in names]
    is_plain = {each.name for each in fields(kind) if each.default_factory is MISSING} == set(names)
    if is_plain and len(fields(kind)) == len(names) <= MOST_FIELDS and set(map(type, slots)) == {MemberDescriptorType}:
        defaults = (*(init.__defaults__ or ()), *by_keyword.values())
        return Form(names, defaults, [offset_of_slot(slot) for slot in slots], code.co_argcount - 1, False)
    return None


def quicken(kind: type) -> bool:
    """Gives a class the shortcut if it can take it, and says whether it has it."""
    if IS_POSSIBLE and kind not in _FORMS and type(kind) is type and (form := _form_of(kind)):
        _FORMS[kind] = form
        call_through(kind, _build)
    return kind in _FORMS


def quicken_all() -> None:
    """The package's own classes, in the modules that are loaded."""
    for name, module in list(sys.modules.items()):
        if name.startswith("houserule."):
            for member in list(vars(module).values()):
                if type(member) is type and member.__module__ == name:
                    quicken(member)
