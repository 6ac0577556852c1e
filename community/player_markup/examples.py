"""The examples on the help page, by heading."""

EXAMPLES = {
    "Links": [
        "#1 or [game=1]",
        "[button=Avis] of the [set=Soldiers]",
        "Ask [player=Hard Computer]",
        "https://example.com/ or [the rules](/rules/)",
    ],
    "Dice": [
        "[dice](4) p(8) z(12) (X)![/dice]",
        "A recipe stays as you type it: (4) `(6) @o(X) ~[4](20)",
    ],
    "Formatting": [
        "**bold** or [b]bold[/b]",
        "*italic* or [i]italic[/i]",
        "~~struck~~, [s]struck[/s] or [u]underlined[/u]",
        "Tap for the answer: [spoiler]Take the 20.[/spoiler]",
        "> A quotation\nand your answer",
        "[quote=The rules]You must attack if you can.[/quote]",
        "- A list\n- of things\n\n1. Or of\n2. steps",
        "## A heading",
        "`code` or [code]code[/code]",
        "```\nLines   of code\nkeep    their spaces\n```",
        "\\*No italics\\* and [[]b]no bold[[]/b]",
    ],
}
