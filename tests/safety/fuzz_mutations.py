"""Small random changes to valid input, for fuzzing. They reach deeper into a parser than noise."""

from copy import deepcopy

NUMBERS = [0, 1, 2, 3, -1, 7, 20, 99, 100, 201, 2**15, 2**31, 2**63, -(2**63) - 1, 10**30]
PIECES = [
    *"()[]{},/=:;!?&+-~#%`'\"\\|. \t\r\n\0\x1a\x85",
    *"XVCdDpsFHtz0149",
    *"\N{SUPERSCRIPT TWO}\N{ARABIC-INDIC DIGIT THREE}\N{FULLWIDTH DIGIT FOUR}½ßİﬃ🎲",
    *"\N{BYTE ORDER MARK}\N{RIGHT-TO-LEFT OVERRIDE}\N{COMBINING ACUTE ACCENT}\ud800",
    *["99", "100", "(4)", "(X,X)", "{p,s}", "~[4]", "\\ud800", "\\u0000", "9" * 5000, "(" * 500],
]
ODD_VALUES = [None, True, False, 0.5, 1e308, "", "1", "Power", "Trip", [], {}, [[]], {"0": 4}]


def mutate_text(text, luck):
    """Return the text with a few pieces deleted, repeated or inserted."""
    for _ in range(luck.choice([1, 1, 2, 4])):
        start = luck.randint(0, len(text))
        end = start + luck.choice([0, 0, 1, 1, 3, 20])
        other = luck.randint(0, len(text))
        middle = luck.choice(["", text[other : other + 8], *luck.sample(PIECES, 3)])
        text = text[:start] + middle + text[end:]
    return text


def mutate_data(data, luck):
    """Return a copy of JSON data with a value or two replaced, dropped, repeated or renamed."""
    root = [deepcopy(data)]
    for _ in range(luck.choice([1, 1, 2])):
        places = list(_places(root))
        holder, key = luck.choice(places)
        how = luck.choice(["replace"] * 4 + ["borrow", "drop", "add"])
        if how == "replace" or holder is root:
            holder[key] = _replacement_for(holder[key], luck)
        elif how == "borrow":
            other, other_key = luck.choice(places)
            holder[key] = deepcopy(other[other_key])
        elif how == "drop":
            del holder[key]
        elif isinstance(holder, list):
            holder.append(deepcopy(holder[key]))
        else:
            holder[str(_replacement_for(luck.choice([key, 0]), luck))] = deepcopy(holder[key])
    return root[0]


def _places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def _replacement_for(value, luck):
    """Return another value, usually of the same type so that it passes the type check."""
    if luck.random() < 0.8:
        match value:
            case bool():
                return not value
            case int() | None:
                return luck.choice(NUMBERS)
            case str():
                return mutate_text(value, luck)
            case dict() if not value:
                return {str(luck.choice(NUMBERS[:5])): luck.choice(NUMBERS)}
    return deepcopy(luck.choice(ODD_VALUES + NUMBERS[:3]))
