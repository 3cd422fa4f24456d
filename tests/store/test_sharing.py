import json

import pytest
from msgspec.structs import replace

from companion.errors import BadInputError
from companion.store.profiles import DECKS, TABLES, load_deck, load_table, save_deck, save_table
from companion.store.sharing import export_profiles, import_profiles
from companion.table.deck import Example
from tests.store.samples import deck, table


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Made in one home, and opened in another."""
    save_deck(deck())
    save_table(table())
    export_profiles(tmp_path / "box.level8", ["ours"], ["kitchen"])
    monkeypatch.setenv("LEVEL8_HOME", str(tmp_path / "neighbour"))
    return tmp_path / "box.level8"


def test_one_owners_teaching_serves_another_and_may_arrive_twice(export):
    for _ in range(2):
        assert import_profiles(export) == [("deck", "Ours"), ("table", "Kitchen")]
    assert (load_deck("Ours"), load_table("Kitchen")) == (deck(), table())


def test_a_profiles_own_file_can_be_imported(tmp_path, monkeypatch):
    files = save_deck(deck()), save_table(table())
    monkeypatch.setenv("LEVEL8_HOME", str(tmp_path / "neighbour"))
    assert [import_profiles(file) for file in files] == [[("deck", "Ours")], [("table", "Kitchen")]]
    assert (load_deck("Ours"), load_table("Kitchen")) == (deck(), table())


def test_the_owners_own_teaching_is_replaced_only_on_request(export):
    save_deck(deck(copies=2))
    with pytest.raises(BadInputError, match="'Ours' already"):
        import_profiles(export)
    assert not TABLES.taught()
    import_profiles(export, rename="Theirs")
    assert (load_deck("Ours").copies, load_deck("Theirs")) == (2, deck("Theirs"))
    import_profiles(export, replace=True)
    assert load_deck("Ours") == deck()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"reference": "AAAA"}, "a table in .* is damaged"),
        ({"version": 9}, "upgrade"),
        ({"name": ""}, "name"),
    ],
)
def test_one_bad_profile_stops_the_whole_import(export, change, cause):
    content = json.loads(export.read_text())
    content["tables"][0] |= change
    export.write_text(json.dumps(content))
    with pytest.raises(BadInputError, match=cause):
        import_profiles(export)
    assert not DECKS.taught()


def test_the_command_lists_exports_removes_and_imports(level8, tmp_path):
    save_deck(deck("Küche"))
    save_table(table()).with_name("Broken.json").write_text("{")
    listing = level8("profiles").stdout
    assert all(words in listing for words in ("built in", "Küche", "taught", "Broken.json is damaged"))
    assert level8("profiles", "remove", "table", "broken").returncode == 0

    file = tmp_path / "box.level8"
    assert level8("profiles", "export", file).returncode == 0
    again = level8("profiles", "export", file)
    assert (again.returncode, again.stderr.count("\n")) == (2, 1)
    imported = level8("profiles", "import", file, "--name", "Copy", cwd=tmp_path)
    assert imported.stdout == "Imported the deck Copy.\nImported the table Copy.\n"
    assert load_deck("Copy") == deck("Copy")


def test_a_damaged_picture_is_named_and_never_replaces_a_good_deck(level8, tmp_path):
    [whole, _] = deck().examples
    damaged = replace(deck(), examples=(Example(7, whole.picture[:400]),))
    file = save_deck(damaged).rename(tmp_path / "damaged.json")
    save_deck(deck())
    done = level8("profiles", "import", file, "--replace")
    assert (done.returncode, "damaged example" in done.stderr, load_deck("Ours")) == (2, True, deck())
    save_deck(damaged)
    assert "damaged example" in level8("profiles").stdout
    assert "damaged example" in level8("doctor", "--only", "storage").stdout
