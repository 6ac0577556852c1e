"""The codes of printed skills that cannot be played here yet."""

from collections.abc import Mapping

UNIMPLEMENTED_SKILLS: Mapping[str, str] = {
    "P": "Full Auto",
}
