"""Form widgets that list hundreds of buttons. They build HTML directly: templates are too slow.

Each button has the data attributes by which `button-search.js` searches and filters the list.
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


def _data_attributes(item: MenuItem) -> str:
    attributes = f' data-set="{item.set_id or ""}" data-skills="{escape(item.skill_names)}"'
    is_drawn = item.in_random_draws and bool(item.recipe and item.set_id)
    return attributes + " data-legal" * item.tournament_legal + " data-undrawn" * (not is_drawn)


def _join_escaped(escaped: Iterable[str]) -> SafeString:
    return SafeString("".join(escaped))


class ButtonSelect(forms.Select):
    """A select with favourite and recent buttons first. `picker.js` makes it a search box."""

    menu: ButtonMenu | None = None
    empty_label = ""

    def use_required_attribute(self, initial: Any) -> bool:
        return True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, {**(attrs or {}), "name": name}))
        options = _join_escaped(self._options(str(value or "")))
        return format_html("<select{}>{}</select>", attributes, options)

    def _options(self, chosen: str) -> Iterator[str]:
        """Yield the HTML of the options and their groups, with `chosen` selected."""
        not_yet_selected = {chosen}

        def option(value: str, label: str, attributes: str = "") -> str:
            selected = " selected" * (value in not_yet_selected)
            not_yet_selected.discard(value)  # it may be listed again, in its set
            return f'<option{attributes} value="{escape(value)}"{selected}>{escape(label)}</option>'

        yield option("", self.empty_label)
        yield option(RANDOM, "A random button")
        shortcuts, sets = (self.menu.shortcuts, self.menu.sets) if self.menu else ([], [])
        for place, (name, items) in enumerate([*shortcuts, *sets]):
            yield f'<optgroup label="{escape(name)}"{" data-shortcut" * (place < len(shortcuts))}>'
            yield from (option(str(each.id), each.label, _data_attributes(each)) for each in items)
            yield "</optgroup>"
        if (
            not_yet_selected
        ):  # from an old or mistyped link, which must not pass for the empty choice
            yield option(chosen, "A button that is not on offer", " data-unoffered")


class ButtonCheckboxes(forms.CheckboxSelectMultiple):
    """A checkbox for each button, with favourite and recent buttons moved to the top."""

    menu: ButtonMenu | None = None

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        boxes = _join_escaped(self._boxes(name, set(self.format_value(value))))
        return format_html('<div class="shelf">{}</div>', boxes)

    def _boxes(self, name: str, ticked: set[str]) -> Iterator[str]:
        """Yield the HTML of the checkboxes and their groups."""

        def box(value: str, label: str, attributes: str = "") -> str:
            checked = " checked" * (value in ticked)
            field = f'name="{escape(name)}" value="{value}"'
            tag = f'<input type="checkbox" {field}{checked}{attributes}>'
            return f"<label>{tag}{escape(label)}</label>"

        yield box(RANDOM, "A random collection")
        for title, items in self._groups():
            yield f'<div role="group" aria-label="{escape(title)}">'
            yield f'<p class="poster" aria-hidden="true">{escape(title)}</p>'
            for each in items:
                in_set = f' data-group="{escape(each.group)}"' * (each.group != title)
                yield box(str(each.id), each.label, _data_attributes(each) + in_set)
            yield "</div>"

    def _groups(self) -> Iterator[MenuGroup]:
        """Yield the menu's groups, with each button only in the first group that has it."""
        listed: set[MenuItem] = set()
        for title, items in [*self.menu.shortcuts, *self.menu.sets] if self.menu else []:
            if new := [each for each in items if each not in listed]:
                listed.update(new)
                yield title, new
