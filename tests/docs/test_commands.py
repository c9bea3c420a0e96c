"""The commands that the docs name exist, with those options, and none is left out."""

import re

import click
import pytest

from grader.cli.main import grader
from tests.docs.reader import DOCS

PAGES = [*sorted(DOCS.rglob("*.md")), DOCS.parent / "README.md"]
# In a code span, or on a line of its own in a code block.
COMMAND = re.compile(r"`grader ([^`]+)`|^(?:\$ )?grader ([^#\n]+)", re.MULTILINE)


def commands_in(page):
    """Each as the name of its command, that command, and the options that it is given."""
    for found in COMMAND.finditer(page.read_text("utf-8")):
        words, command, name = (found[1] or found[2]).split(), grader, []
        while isinstance(command, click.Group):
            name.append(words.pop(0))
            command = command.get_command(click.Context(command), name[-1])
            assert command, found[0]
        yield " ".join(name), command, re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(words))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_option_exists(page):
    for name, command, options in commands_in(page):
        known = {option for parameter in command.params for option in parameter.opts}
        assert set(options) <= known, name


def test_the_reference_has_every_command():
    listed = {name.split()[0] for name, _, _ in commands_in(DOCS / "commands.md")}
    assert listed == set(grader.list_commands(click.Context(grader)))


@pytest.mark.parametrize("name", ["README.md", "CONTRIBUTING.md", "CHANGELOG.md"])
def test_links_into_the_manual_lead_somewhere(name):
    """Building the manual checks the links between its own pages."""
    linked = re.findall(r"\]\((docs/[^)#]+)", (DOCS.parent / name).read_text("utf-8"))
    assert linked
    assert [path for path in linked if not (DOCS.parent / path).exists()] == []
