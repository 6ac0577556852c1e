"""Lists of hundreds of buttons. They are written out here, as a template for each takes too long.

Each button carries the facts by which `button-search.js` searches and limits the list.
"""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models.button_limits import RANDOM
from games.web.picker.button_menu import ButtonMenu, MenuGroup, MenuItem


def _data_attributes(entry: MenuItem) -> str:
    facts = f' data-set="{entry.set_id or ""}" data-skills="{escape(entry.skill_names)}"'
    is_drawn = entry.in_random_draws and bool(entry.recipe and entry.set_id)
    return facts + " data-legal" * entry.tournament_legal + " data-undrawn" * (not is_drawn)


def _join_escaped(escaped: Iterable[str]) -> SafeString:
    return SafeString("".join(escaped))


class ButtonSelect(forms.Select):
    """Favourites and recent buttons come first. `picker.js` turns it into a search box."""

    menu: ButtonMenu | None = None
    empty_label = ""

    def use_required_attribute(self, initial: Any) -> bool:
        return True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, {**(attrs or {}), "name": name}))
        options = _join_escaped(self._options(str(value or "")))
        return format_html("<select{}>{}</select>", attributes, options)

    def _options(self, chosen: str) -> Iterator[str]:
        unmarked = {chosen}

        def option(value: str, label: str, facts: str = "") -> str:
            selected = " selected" * (value in unmarked)
            unmarked.discard(value)  # it may be listed again, in its set
            return f'<option{facts} value="{escape(value)}"{selected}>{escape(label)}</option>'

        yield option("", self.empty_label)
        yield option(RANDOM, "A random button")
        shortcuts, sets = (self.menu.shortcuts, self.menu.sets) if self.menu else ([], [])
        for place, (name, entries) in enumerate([*shortcuts, *sets]):
            yield f'<optgroup label="{escape(name)}"{" data-shortcut" * (place < len(shortcuts))}>'
            yield from (
                option(str(each.id), each.label, _data_attributes(each)) for each in entries
            )
            yield "</optgroup>"
        if unmarked:  # from an old or mistyped link, which must not pass for the empty choice
            yield option(chosen, "A button that is not on offer", " data-unoffered")


class ButtonCheckboxes(forms.CheckboxSelectMultiple):
    """A box for each button. Favourites and recent buttons are moved to the top."""

    menu: ButtonMenu | None = None

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        boxes = _join_escaped(self._boxes(name, set(self.format_value(value))))
        return format_html('<div class="shelf">{}</div>', boxes)

    def _boxes(self, name: str, ticked: set[str]) -> Iterator[str]:
        def box(value: str, label: str, facts: str = "") -> str:
            checked = " checked" * (value in ticked)
            tag = f'<input type="checkbox" name="{escape(name)}" value="{value}"{checked}{facts}>'
            return f"<label>{tag}{escape(label)}</label>"

        yield box(RANDOM, "A random collection")
        for title, entries in self._groups():
            yield f'<div role="group" aria-label="{escape(title)}">'
            yield f'<p class="poster" aria-hidden="true">{escape(title)}</p>'
            for each in entries:
                in_set = f' data-group="{escape(each.group)}"' * (each.group != title)
                yield box(str(each.id), each.label, _data_attributes(each) + in_set)
            yield "</div>"

    def _groups(self) -> Iterator[MenuGroup]:
        listed: set[MenuItem] = set()
        for title, entries in [*self.menu.shortcuts, *self.menu.sets] if self.menu else []:
            if new := [each for each in entries if each not in listed]:
                listed.update(new)
                yield title, new
