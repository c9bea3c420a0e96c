"""Users' text stays text, in HTML and in a terminal."""

import io

import pytest

from grader.rendering.html import prose
from grader.rendering.locations import playground_file, shown_line
from grader.rendering.terminal import Terminal


def test_backticks_mark_code_and_nothing_else_is_markup():
    assert prose("<b> & `a < b`") == "&lt;b&gt; &amp; <code>a &lt; b</code>"


def test_a_terminal_is_sent_no_control_code_and_no_markup():
    written = io.StringIO()
    Terminal(written).line("\x1b[2J[bold]x[/bold] :smile:\r")
    assert written.getvalue() == "?[2J[bold]x[/bold] :smile:?\n"


def test_a_terminal_without_unicode_gets_plain_marks():
    written = io.TextIOWrapper(io.BytesIO(), encoding="ascii", newline="\n")
    Terminal(written).line("✓ ✗ é")
    written.flush()
    assert written.buffer.getvalue() == b"+ x ?\n"


@pytest.mark.parametrize(
    ("file", "shown"),
    [
        ("/tmp/ipykernel_41/2271.py", "line 3"),
        (playground_file("Code", "a1"), "Code, line 3"),
        ("model.py", "model.py:3"),
    ],
)
def test_a_line_is_named_as_its_reader_knows_it(file, shown):
    assert shown_line(file, 3) == shown
