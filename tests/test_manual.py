"""The manual names nothing that the product lacks."""

import re
from importlib import import_module
from pathlib import Path

import click
import pytest
from babel.messages.pofile import read_po

from companion.cli.main import level8

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    path for folder in (".", "docs", "models", "calibration") for path in ROOT.glob(f"{folder}/*.md")
)
OWNERS_PAGES = ("README", "set-up", "playing", "fouls", "phones", "speech", "troubleshooting")
# Bold, but on no button; or put together from a number.
NO_LABELS = re.compile(r"box|CSV|To level \d|It has never .*")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = text_of(ROOT / "README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


@each_page
def test_named_modules_exist(page):
    folders = ("companion", "training", "benchmarks", "tools", "tests")
    sources = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")]
    named = re.findall(r"`(?:\.\./)?([\w/]+\.py)`", text_of(page))
    missing = {name for name in named if not any(path.endswith(f"/{name}") for path in sources)}
    assert missing <= {"score.py", "degrade.py"}  # Those lie beside the measuring pictures.


@each_page
def test_shown_commands_have_their_options(page):
    for line in re.findall(r"(?:^ +(?:\$ |\S+/)?|`)level8 ([a-z][^`#\n]*)", text_of(page), re.M):
        command, words = level8, line.split()
        while isinstance(command, click.Group) and words and words[0].isalpha():
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, line
        options = {option for parameter in command.params for option in parameter.opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= options, line


@each_page
def test_shown_imports_work(page):
    for module, names in re.findall(r"^from (companion\S+) import (.*)", text_of(page), re.M):
        assert all(hasattr(import_module(module), name) for name in names.split(", ")), module


@pytest.mark.parametrize("name", OWNERS_PAGES)
def test_named_buttons_exist(name):
    [page] = [page for page in PAGES if page.stem == name and page.parent.name in (ROOT.name, "docs")]
    with (ROOT / "companion/wording/locales/de/LC_MESSAGES/companion.po").open("rb") as file:
        labels = {message.id for message in read_po(file)}
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(text_of(page).split()))
    assert [label for label in bold if label not in labels and not NO_LABELS.fullmatch(label)] == []
