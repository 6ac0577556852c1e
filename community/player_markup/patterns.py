"""The patterns that both `sections` and `inline_rules` look for.

Each has a greatest length, so that a text full of marks that never close takes linear time.
No group is repeated possessively, which Python matches wrongly before 3.11.5.
"""

# What follows a skill's code in a die: more codes and then a size, as in the "G(5/10)" of `G(5/10).
REST_OF_DIE = r"[^\s()`*]{0,12}\([0-9C-Z][0-9P-Z,/]{0,17}\)"

# A backtick is also the code of Warrior dice, so one that begins a die does not end a span of code.
CODE_SPAN = (
    r"``(?!`)(?P<doubled>[^\n]{1,500}?)``"
    rf"|(?<![\w`])`(?P<ticked>(?:[^`\n]|`(?={REST_OF_DIE})){{1,500}})(?<! )`"
    rf"(?!{REST_OF_DIE})"
    r"|(?i:\[code\](?P<tagged>(?:(?!\[/?code\])[^\n]){0,500})\[/code\])"
)

# Buttonweavers writes a bracket that opens no tag as [[].
ESCAPE = r"\[\[\]|\\[\\`*\[\]#@~>+.)-]"


def tag(names: str) -> str:
    """Return the pattern of a tag with one of these names, such as [b], [/B] or [game = "4"]."""
    return rf"(?i:\[ ?(?P<slash>/?)(?P<name>(?a:{names})) ?(?:=(?P<value>[^\[\]\n]{{0,100}}))?\])"


def tag_value(typed: str | None) -> str:
    """Return what follows a tag's equals sign, without spaces or quotation marks around it."""
    return (typed or "").strip().strip('"“”').strip()
