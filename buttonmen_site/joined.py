"""Static files that are served as one, so that a cold page makes few requests.

The parts are only put end to end, as `collectstatic` runs. There is no other build step.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage

_LIVE = ["live", "keep", "clock"]

JOINED = {
    "css/every-page.css": ["site", "pieces"],
    "js/every-page.js": ["taps", "requests", "once", "waiting", "zone"],
    "css/at-table.css": ["table", "picking", "ring", "chat"],
    "js/live-page.js": _LIVE,
    "js/at-table.js": [*_LIVE, "table", "sizes", "rolling", "shortcuts", "explain", "chat"],
}


class JoinedFinder(finders.BaseFinder):
    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        return []  # they are on no disk until they have been collected

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Storage]]:
        storage = InMemoryStorage()
        for name, parts in JOINED.items():
            storage.save(name, ContentFile(b"".join(_part(Path(name), each) for each in parts)))
            yield name, storage


def _part(whole: Path, name: str) -> bytes:
    found = finders.find(whole.with_stem(name).as_posix())
    assert found, f"{whole} has a part, {name}, that is not there"
    text = Path(found).read_bytes()
    # In a block, each script's names stay its own, as they would in a module.
    return b"{\n" + text + b"}\n" if whole.suffix == ".js" else text
