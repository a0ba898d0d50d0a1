"""What a rule set's schema for army files is made of."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, PlainValidator, model_validator

from houserule.armies import spellings
from houserule.engine.errors import HouseruleError


class Form(BaseModel):
    """A section of a file. Its keys may be in any case, singular or plural, and with spaces, dashes or underscores."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    synonyms: ClassVar[Mapping[str, str]] = {}
    """Other words for its keys, beside each field's name and alias."""

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, section: object) -> object:
        if not isinstance(section, Mapping):
            raise ValueError(f"expected a section of keys such as {{ key = 4 }}, not {str(section)[:40]!r}.")
        keys = keys_of(cls)
        written: dict[str, str] = {}
        for key in section:
            proper = keys.get(spellings.fold(str(key)), str(key))
            if proper in written:
                raise ValueError(f"`{written[proper]}` and `{key}` mean the same. Keep one.")
            written[proper] = key
        return {proper: section[key] for proper, key in written.items()}


@cache
def keys_of(form: type[Form]) -> dict[str, str]:
    """The key that each accepted spelling stands for, by the spelling folded."""
    keys = {name: field.alias or name for name, field in form.model_fields.items()}
    keys |= {key: key for key in keys.values()} | dict(form.synonyms)
    exact = {spellings.fold(word): key for word, key in keys.items()}
    # Short keys are stats, and "WS" is no plural of "W".
    other_number = {
        word.removesuffix("s") if word.endswith("s") else f"{word}s": key
        for word, key in exact.items()
        if len(word) > 3
    }
    return other_number | exact


def _names(written: object) -> tuple[str, ...]:
    if isinstance(written, list | tuple):
        return tuple(spellings.title(each) for each in written if each != "")
    return () if spellings.is_blank(written) else _names(spellings.split_list(str(written)))


def _words(written: object) -> tuple[str, ...]:
    items = written if isinstance(written, list | tuple) else [written]
    return tuple(word for item in items if not spellings.is_blank(item) for word in spellings.split_list(str(item)))


def _notes(written: object) -> tuple[str, ...]:
    items = written if isinstance(written, list | tuple) else [written]
    return tuple(filter(None, map(spellings.one_line, items)))


def as_list(written: object) -> object:
    """For a list of sections, where `[unit]` was written for `[[unit]]`."""
    return [written] if isinstance(written, Mapping) else written


Name = Annotated[str, PlainValidator(spellings.title)]
Names = Annotated[tuple[str, ...], PlainValidator(_names)]
"""A list of names, or one text with commas."""
Words = Annotated[tuple[str, ...], PlainValidator(_words)]
"""Like Names, but commas divide the items of a list too."""
Notes = Annotated[tuple[str, ...], PlainValidator(_notes)]
"""A list of sentences, or one."""


@contextmanager
def at(place: str = "", *, file: str = "") -> Iterator[None]:
    """Says where in which file any bad input met inside stands. An error in another file keeps its own place."""
    try:
        yield
    except HouseruleError as error:
        if error.file:
            raise
        inner = " > ".join(part for part in (place, error.place) if part)
        raise HouseruleError(error.cause, file=file, place=inner) from None
    except ValueError as error:
        raise HouseruleError(str(error), file=file, place=place) from None
