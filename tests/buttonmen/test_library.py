"""The library as docs/developers/library.md presents it."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import buttonmen

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/developers/library.md").read_text(encoding="utf-8")


def test_the_examples_run_as_shown():
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "library.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 0) == (0, True)


def test_the_commands_print_what_is_shown():
    commands = re.findall(r"^\$ python ([^\n]+)\n(.*?)(?=^\$|^```)", PAGE, re.DOTALL | re.MULTILINE)
    assert commands
    for command, shown in commands:
        arguments = [sys.executable, *shlex.split(command)]
        assert subprocess.check_output(arguments, cwd=ROOT, text=True) == shown


def test_every_public_name_is_on_the_page():
    assert [name for name in buttonmen.__all__ if not re.search(rf"\b{name}\b", PAGE)] == []


def test_the_library_and_its_command_line_import_no_django():
    code = "import sys, buttonmen.__main__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "buttonmen.game" in loaded
    assert "django" not in loaded
