"""Decks and tables in one file, so that one owner's teaching serves everyone with that box."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from companion.errors import BadInputError
from companion.store.atomic import write_together
from companion.store.documents import (
    decode_document,
    encode_document,
    fields_of,
    read_content,
    write_document,
)
from companion.store.home import data_home
from companion.store.profile_store import ProfileStore, name_key
from companion.store.profiles import DECKS, TABLES

_Profiles = Annotated[tuple[msgspec.Raw, ...], msgspec.Meta(max_length=200)]


class Export(msgspec.Struct, frozen=True, kw_only=True):
    """Each profile stays undecoded here, because it carries a format version of its own."""

    format: Literal["level8-profiles"]
    version: int = 1
    decks: _Profiles = ()
    tables: _Profiles = ()


class Named(NamedTuple):
    noun: str
    name: str


class Exported(NamedTuple):
    profiles: list[Named]
    damaged: dict[Named, str]
    """With the cause."""
    without_board: list[Named]


def export_profiles(
    path: Path, decks: Sequence[str], tables: Sequence[str], shareable: Callable[[Any], Any]
) -> Exported:
    """`shareable` gives the part of a profile that may leave the house, or None if there is none."""
    if not decks and not tables:
        raise BadInputError("there is nothing to export: no deck or table has been taught")
    done = Exported([], {}, [])

    def encoded(store: ProfileStore[Any], names: Sequence[str]) -> Iterable[msgspec.Raw]:
        for file, name in {store.locate(name): name for name in names}.items():
            named = Named(store.noun, name)
            try:
                profile = shareable(store.load(file))
            except BadInputError as error:
                done.damaged[named] = str(error)
                continue
            (done.profiles if profile else done.without_board).append(named)
            if profile:
                yield msgspec.Raw(msgspec.json.encode(profile))

    export = Export(
        format="level8-profiles", decks=tuple(encoded(DECKS, decks)), tables=tuple(encoded(TABLES, tables))
    )
    if not done.profiles:
        causes = [
            *done.damaged.values(),
            *(f"the table {name} has no board" for _, name in done.without_board),
        ]
        raise BadInputError(f"there is nothing to export: {'; '.join(causes)}")
    write_document(path, export)
    return done


def import_profiles(
    path: Path,
    *,
    rename: str | None = None,
    replace: bool = False,
    vet: Callable[[Any], None] = lambda profile: None,
) -> list[Named]:
    """Saves all of a file's profiles or none, after checking each with `vet`. `rename` names them all.

    Where another profile has the name, both are kept unless it is to be replaced: home arrives as home 2.
    """
    export = _read_export(path)
    arrivals: list[Named] = []
    files = {}
    for store, contents in ((DECKS, export.decks), (TABLES, export.tables)):
        taken: set[str] = set()
        for raw in contents:
            profile: Any = decode_document(bytes(raw), store.kind, f"a {store.noun} in {path}")
            profile = _named(store, profile, profile.name if rename is None else rename, taken, replace)
            vet(profile)
            taken.add(name_key(profile.name))
            arrivals.append(Named(store.noun, profile.name))
            if not store.holds(profile.name, profile):
                file = store.path_for(profile.name)
                files[file] = encode_document(profile, file)
    if not arrivals:
        raise BadInputError(f"{path} holds no deck and no table")
    write_together(data_home(), files)
    return arrivals


def is_export(path: Path) -> bool:
    """By its first bytes."""
    try:
        with path.open("rb") as file:
            return b'"level8-profiles"' in file.read(64)
    except OSError:
        return False


def _read_export(path: Path) -> Export:
    """A profile's own file, as copied from another owner's folder, counts as an export of that one."""
    content = read_content(path, "profile export")
    keys = fields_of(content)
    if "inks" in keys:
        return Export(format="level8-profiles", decks=(msgspec.Raw(content),))
    if "reference" in keys:
        return Export(format="level8-profiles", tables=(msgspec.Raw(content),))
    return decode_document(content, Export, f"the profile export {path}")


def _named(store: ProfileStore[Any], profile: Any, wanted: str, taken: set[str], replace: bool) -> Any:
    """Under the first name that is free, or that this very profile has from an earlier import."""
    store.check_spelling(wanted)
    known = set(map(name_key, store.built_in() if replace else store.names()))
    choices = (
        msgspec.structs.replace(profile, name=name)
        for name in store.names_like(wanted)
        if name_key(name) not in taken
    )
    return next(each for each in choices if name_key(each.name) not in known or store.holds(each.name, each))
