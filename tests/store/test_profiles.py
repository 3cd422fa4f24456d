import json
import unicodedata

import msgspec
import pytest

from companion.errors import BadInputError
from companion.store import documents
from companion.store.atomic import StorageError
from companion.store.profiles import DECKS, TABLES, load_deck, load_table, save_deck, save_table, update_table
from tests.store.samples import deck, fill_the_disk, table


def test_the_built_in_profiles_open():
    assert {"level8", "tiles", "any"} <= set(DECKS.names())
    for store in (DECKS, TABLES):
        assert [store.load(name).name for name in store.names()] == store.names()


def test_what_is_saved_comes_back_by_name_and_by_path():
    path = save_deck(deck())
    save_table(table())
    assert load_deck("Ours") == load_deck(str(path)) == load_deck(path) == deck()
    assert load_table("Kitchen") == table()


@pytest.mark.parametrize(
    "name", ["Omas Küche", "../../outside", "/etc/x", "..", ".hidden", "a%2Fb", "x.json", "🃏" * 60, "*" * 60]
)
def test_any_name_stays_a_name(home, name):
    assert save_deck(deck(name)).parent == home / "decks"
    assert list(DECKS.taught()) == [name]
    assert load_deck(name).name == name


def test_a_name_is_the_same_however_it_is_typed():
    save_deck(deck("Omas Küche"))
    save_deck(deck(unicodedata.normalize("NFD", " OMAS  KÜCHE "), copies=2))
    assert list(DECKS.taught()) == ["Omas Küche"]
    assert load_deck("omas küche").copies == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "needs a name"), ("x" * 61, "at most 60"), ("a\0b", "cannot be shown"), ("Level8", "built-in")],
)
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(BadInputError, match=cause):
        save_deck(deck(name))


def test_an_unknown_name_is_told_the_known_ones():
    with pytest.raises(BadInputError, match=r"no deck is called 'levl8'.*level8"):
        load_deck("levl8")
    with pytest.raises(BadInputError, match=r"gone\.json: no such file"):
        load_table("gone.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_saved_again_on_windows(encoding):
    path = save_deck(deck("Küche"))
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert load_deck("Küche") == deck("Küche")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:200], "truncated"),
        (lambda text: text.replace('"Ours"', "Ours"), "line 3"),
        (lambda text: "\0" * 4096, "damaged"),
        (lambda text: '{"a":' + "[" * 100_000, "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"width": -1}), "width"),
        (lambda text: json.dumps(json.loads(text) | {"version": 0}), "no format version 0"),
        (lambda text: '{"version": 9, "all": "different"}', "version 9: upgrade"),
    ],
)
def test_a_damaged_profile_is_named_with_its_cause(damage, cause):
    path = save_deck(deck())
    path.write_text(damage(path.read_text()))
    with pytest.raises(BadInputError, match=rf"deck profile .*Ours\.json.*{cause}"):
        load_deck("Ours")


def test_a_huge_file_is_refused(monkeypatch):
    path = save_deck(deck())
    monkeypatch.setattr(documents, "MAX_BYTES", 100)
    with pytest.raises(BadInputError, match="larger than"):
        load_deck(path)


def test_a_profile_that_would_not_open_does_not_replace_a_good_one():
    save_deck(deck())
    with pytest.raises(BadInputError, match="width"):
        save_deck(deck(width=float("nan")))
    assert load_deck("Ours") == deck()


def test_a_full_disk_keeps_the_old_profile_and_leaves_no_litter(monkeypatch):
    path = save_deck(deck())
    fill_the_disk(monkeypatch)
    with pytest.raises(StorageError, match="the disk is full"):
        save_deck(deck(copies=2))
    assert load_deck("Ours") == deck()
    assert list(path.parent.iterdir()) == [path]


def test_each_kind_of_document_has_its_own_newest_version():
    class Later(msgspec.Struct):
        version: int = 2

    for version in (1, 2):
        assert documents.decode_document(b'{"version": %d}' % version, Later, "it") == Later(version)
    with pytest.raises(documents.NewerFormatError):
        documents.decode_document(b'{"version": 2}', TABLES.kind, "it")


def test_a_table_from_elsewhere_is_not_saved_over_the_taught_one_of_its_name():
    save_table(table())
    other = msgspec.structs.replace(table(), size=(99, 99))
    assert update_table(other, other).name == "Kitchen 2"
    assert load_table("Kitchen") == table()
    assert update_table(other, table()) == load_table("Kitchen") == other
