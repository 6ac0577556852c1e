"""The table's script gets every skill's name and behaviour from the page."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders

from buttonmen.order import ALL_SKILLS

JAVASCRIPT_WORDS = {"focus", "null", "value"}


def test_the_script_names_no_skill():
    script = Path(finders.find("js/table.js")).read_text()
    words = {word.lower() for word in re.findall("[A-Z]?[a-z]+", script)}
    skills = {skill.name.lower() for skill in ALL_SKILLS}
    assert words & skills <= JAVASCRIPT_WORDS
