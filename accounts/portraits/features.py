"""The `Portrait` value, the features that one can have, and choosing them from a seed.

The names of heads, expressions, beards and glasses are those of DiceBear's Open Peeps style.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

NONE = "none"

SKINS = {
    "paper": "#fbf0d9",
    "sand": "#f0cfa0",
    "tan": "#d9a56f",
    "brown": "#b07a4e",
    "steel": "#c3d0d6",
}
COLOURS = {
    "mustard": "#e3b23c",
    "teal": "#8fb8ad",
    "coral": "#e59a7c",
    "blue": "#9db4cf",
    "olive": "#b9bd7e",
    "rose": "#cfa9b5",
    "red": "#d9553f",
}

_SHORT_HAIR = (
    *("afro", "cornrows", "dreads1", "flatTop", "flatTopLong", "grayShort", "hatBeanie", "hatHip"),
    *("mohawk", "noHair1", "noHair2", "noHair3", "pomp", "shaved2", "shaved3", "short1"),
    *("short2", "short3", "short4", "short5", "twists", "twists2"),
)
_LONG_HAIR = (
    *("bangs", "bangs2", "bantuKnots", "bun", "bun2", "buns", "cornrows2", "dreads2", "grayBun"),
    *("grayMedium", "long", "longBangs", "longCurly", "medium1", "medium2", "medium3"),
    *("mediumBangs", "mediumBangs2", "mediumBangs3", "mediumStraight", "shaved1"),
)
_BEARDS = ("chin", "full", "full2", "goatee1", "goatee2", "moustache2", "moustache5", "moustache6")
_GLASSES = ("eyepatch", "glasses", "glasses3", "glasses4", "sunglasses", "sunglasses2")

# What a seed chooses among. An edit here changes the portrait of every player.
_BY_SEED: dict[str, Sequence[str]] = {
    "head": _SHORT_HAIR + _LONG_HAIR,
    "expression": (
        *("calm", "cheeky", "contempt", "cute", "driven", "eatingHappy", "explaining"),
        *("serious", "smile", "smileBig", "suspicious"),
    ),
    "beard": _BEARDS + (NONE,) * 12,
    "glasses": _GLASSES + (NONE,) * 14,
    "skin": ("paper", "sand", "tan", "brown"),
    "colour": ("mustard", "teal", "coral", "blue", "olive", "rose"),
}
# What a portrait has only if it is asked for.
_BY_CHOICE: dict[str, Sequence[str]] = {
    "head": ("bear", "hijab", "longAfro", "mohawk2", "turban"),
    "expression": (
        *("angryWithFang", "awe", "blank", "concerned", "concernedFear", "cyclops", "eyesClosed"),
        *("fear", "hectic", "lovingGrin1", "lovingGrin2", "monster", "old", "rage", "smileLOL"),
        *("smileTeethGap", "solemn", "tired", "veryAngry"),
    ),
    "beard": (
        *("full3", "full4", "moustache1", "moustache3", "moustache4", "moustache7"),
        *("moustache8", "moustache9"),
    ),
    "glasses": ("glasses2", "glasses5"),
    "skin": ("steel",),
    "colour": ("red", NONE),
}
FEATURES = {name: frozenset({*_BY_SEED[name], *_BY_CHOICE[name]}) for name in _BY_SEED}


@dataclass(frozen=True)
class Portrait:
    """A face. Making one with an unknown feature raises ValueError."""

    head: str
    expression: str
    beard: str
    glasses: str
    skin: str
    colour: str  # of the background

    def __post_init__(self) -> None:
        for name, known in FEATURES.items():
            if (value := getattr(self, name)) not in known:
                choices = ", ".join(sorted(known))
                raise ValueError(f"A portrait has no {name} {value!r}. Choose from {choices}.")

    @classmethod
    def from_seed(cls, seed: str, chosen: Mapping[str, str] | None = None) -> "Portrait":
        """Return a portrait with the chosen features. The seed decides the rest."""
        chosen = chosen or {}
        if unknown := chosen.keys() - FEATURES:
            raise ValueError(f"A portrait has no {min(unknown)}. It has {', '.join(FEATURES)}.")
        features = {name: _pick(options, f"{seed}:{name}") for name, options in _BY_SEED.items()}
        if chosen.get("head", features["head"]) not in _SHORT_HAIR:
            features["beard"] = NONE
        return cls(**{**features, **chosen})

    @classmethod
    def from_code(cls, code: str) -> "Portrait":
        """Return the portrait that has this code, or raise ValueError."""
        return cls(**dict(zip(FEATURES, code.split("-"), strict=True)))

    @property
    def code(self) -> str:
        """Return the features as one word, such as "pomp-driven-none-none-tan-teal"."""
        return "-".join(getattr(self, name) for name in FEATURES)


def _pick(options: Sequence[str], seed: str) -> str:
    return options[int.from_bytes(hashlib.sha256(seed.encode()).digest()) % len(options)]
