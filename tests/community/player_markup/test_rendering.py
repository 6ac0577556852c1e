"""What each kind of markup becomes. No test here may use the database, and so none queries it."""

import random
import re
import sys
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

from buttonmen.catalogue import shipped_sets
from community.player_markup import (
    blocks,
    count_addresses,
    mentioned_names,
    plain_text,
    quoted,
    render,
    render_inline,
)

SPOILER = '<span class="spoiler" tabindex="0"><span class="unseen">Spoiler: </span><span>'
REL = ' rel="nofollow ugc noreferrer"'


def html(text):
    return render(text).removeprefix('<div class="markup">').removesuffix("</div>")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**a** *b* ~~c~~ `d`", "<strong>a</strong> <em>b</em> <s>c</s> <code>d</code>"),
        ("[B]a[/b] [i]b[/I] [u]c[/u] [s]d[/s]", "<strong>a</strong> <em>b</em> <u>c</u> <s>d</s>"),
        ("[b]never closed", "<strong>never closed</strong>"),
        ("[b]a[i]b[/b]c[/i]", "<strong>a<em>b</em></strong><em>c</em>"),
        ("[b][b]a[/b]b[/b]c", "<strong>ab</strong>c"),
        ("[b]\na\r\n\r\nb\n[/b]", "<strong>a</strong></p><p><strong>b</strong>"),
        ("[b](4) (6)[/b]", "<strong>(4) (6)</strong>"),
        ("**(4) (6)**", "<strong>(4) (6)</strong>"),
        ("a\nb", "a<br>b"),
        ("[spoiler]a[/spoiler]", f"{SPOILER}a</span></span>"),
        ("[[]b]a[/b] \\*b\\*", "[b]a[/b] *b*"),
        ("[code][b]@a[/b][/code] ``a`b``", "<code>[b]@a[/b]</code> <code>a`b</code>"),
        ("`(4) `(6) p(X)!` ok", "<code>(4) `(6) p(X)!</code> ok"),
        ('[GAME="4"], #5.', '<a href="/games/4/">Game 4</a>, <a href="/games/5/">#5</a>.'),
        ("[i]From [game=389][i]", '<em>From <a href="/games/389/">Game 389</a></em>'),
        ("@_a_b_'s", '<a href="/stats/players/_a_b_/">@_a_b_</a>&#x27;s'),
        ("[player = Ann]", '<a href="/stats/players/Ann/">Ann</a>'),
        ("[button=A & B]", '<a href="/named/button/?name=A+%26+B">A &amp; B</a>'),
        ("[Set=Soldiers]", '<a href="/named/set/?name=Soldiers">Soldiers</a>'),
        ("[forum=1,6]here[/forum]", '<a href="/forum/threads/1/posts/6/">here</a>'),
        ("[forum=1]", '<a href="/forum/threads/1/">Thread 1</a>'),
        ("[tournament=2]", '<a href="/tournaments/2/">Tournament 2</a>'),
        ("(http://a.org/b_(c)).", f'(<a href="http://a.org/b_(c)"{REL}>http://a.org/b_(c)</a>).'),
        ("[Write](mailto:a@a.org)", f'<a href="mailto:a@a.org"{REL}>Write</a>'),
        ("[b]www.a.org[/b]", f'<strong><a href="https://www.a.org"{REL}>www.a.org</a></strong>'),
        ("**http://a.org**,", f'<strong><a href="http://a.org"{REL}>http://a.org</a></strong>,'),
        ("http://a.org/@b#1", f'<a href="http://a.org/@b#1"{REL}>http://a.org/@b#1</a>'),
        ("[rules](/rules/)", '<a href="/rules/">rules</a>'),
        ("![cat](http://a.org/c.png)", f'<a href="http://a.org/c.png"{REL}>cat</a>'),
        ("[www.bank.org](http://a.org)", f'<a href="http://a.org"{REL}>http://a.org</a>'),
    ],
)
def test_marks_in_a_line(text, expected):
    assert html(text) == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    "text",
    [
        "(4) (6) p(X)! *(8) and *(10) *(12)",
        "`(4) `(6) g`(2) @o(X) @whr(20) #(8) ~[4](20) _(V) _(X)",
        "_ann_ and __bob__ and a_b_c",
        "2*3 + 4*5, (4)*(6)*(8)",
        "¯\\_(ツ)_/¯",
        "ann@example.com, C#1, #0, #1st, #12345678901, @" + "a" * 26,
        "<script>alert(1)</script> <img src=x> &amp;",
        "[a](javascript:alert(1)) [b c](//a.org) [c](/\\a.org) [d](data:text/html,x)",
        "[game=x] [game=] [player=../admin] [button=] [/game] [position=4] [wiki=UBFC] [/b]",
    ],
)
def test_text_that_stays_as_it_was_typed(text):
    shown = html(text)[3:-4]
    assert "<" not in shown
    assert unescape(shown) == text


def test_every_published_recipe_survives_even_twice_in_a_line():
    recipes = {button.recipe for each in shipped_sets() for button in each.buttons}
    for recipe in filter(None, recipes):
        assert plain_text(f"{recipe} or {recipe}") == f"{recipe} or {recipe}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a [QUOTE]b\n\nc[/quote] d", "<p>a</p><blockquote><p>b</p><p>c</p></blockquote><p>d</p>"),
        (
            "[quote=<Ann>]a",
            '<blockquote><p class="quoted-name"><bdi>&lt;Ann&gt;</bdi> wrote:</p><p>a</p>'
            "</blockquote>",
        ),
        ("[quote][b]a[/quote]b", "<blockquote><p><strong>a</strong></p></blockquote><p>b</p>"),
        ("[quote]- a[/quote]", "<blockquote><ul><li><p>a</p></li></ul></blockquote>"),
        ("> a\nb", "<blockquote><p>a</p></blockquote><p>b</p>"),
        ("3. a", '<ol start="3"><li><p>a</p></li></ol>'),
        ("```py\n[quote] *a*\n```\nb", "<pre><code>[quote] *a*</code></pre><p>b</p>"),
        ("[code]\n a\n\n[quote]\n[/code]", "<pre><code> a\n\n[quote]</code></pre>"),
        ("`[quote]` [[]quote]", "<p><code>[quote]</code> [quote]</p>"),
        (" \n", ""),
    ],
)
def test_blocks(text, expected):
    assert html(text) == expected


def test_a_spoiler_hides_all_that_follows_until_it_is_closed():
    text = "a [spoiler]b\n\n[quote]c[/quote]\n```\nd\n```\n- e [/spoiler] f"
    assert html(text).count(SPOILER) == 4
    assert plain_text(text) == "a (spoiler)\n(spoiler)\n(spoiler) f"


@pytest.mark.parametrize("mark", ["> ", "- ", "[quote]"])
def test_deep_nesting_loses_no_words(mark):
    shown = html(mark * 100 + "deep\n\nafter")
    assert "deep" in shown
    assert "after" in shown
    assert shown.count("<blockquote>") + shown.count("<ul>") <= 8


def test_a_recipe_is_drawn_or_says_what_is_wrong():
    for text in ("[dice](4) ~[4](20)[/DICE]", "[dice=(4) ~[4](20)]"):
        assert html(text).count('class="die ') == 2
        assert "Deception 4" in html(text)
    assert "<code>(4) &lt;b&gt;</code>" in html("[dice](4) <b>[/dice]")
    assert "Die 2" in html("[dice](4) <b>[/dice]")
    assert html("[dice=(4)]" * 25).count('class="die ') == 20


def test_a_position_is_a_tag_or_a_replays_address_on_its_own_line(settings):
    address = f"{settings.SITE_URL}/games/4/replay/12/"
    link = '<replay-position><a href="/games/4/replay/12/">Game 4, move 12</a></replay-position>'
    assert link in html("[position=4,12]")
    assert link in html(f"Look:\n{address}\nOdd.")
    assert "replay-position" not in html(f"Look at {address}")
    assert "replay-position" not in html("https://a.org/games/4/replay/12/")


def test_inline_text_keeps_its_lines_and_has_no_blocks_or_dice():
    assert render_inline("- a  <b>\n\n> #1") == '- a  &lt;b&gt;\n\n&gt; <a href="/games/1/">#1</a>'
    assert render_inline("[quote=Ann]a[/quote] [dice=(4)]") == "Ann: <q>a</q> <code>(4)</code>"


def test_mentions_are_outside_quotations_and_code():
    text = "@Ann @ann `@Bob` [quote]@Cy[/quote]\n> @Dee\n\n```\n@Eve\n```\n**@Fay**"
    assert mentioned_names(text) == ["Ann", "Fay"]


def test_only_addresses_of_other_sites_are_counted(settings):
    settings.SITE_URL = "https://dice.org"
    assert count_addresses("https://dice.org https://dice.org/a [a](/b) #4 `http://a.org`") == 0
    assert count_addresses("https://dice.org.a.org www.a.org [quote][a](HTTP://a.org)") == 3


def test_plain_text_has_a_quotation_only_if_there_is_nothing_else():
    assert plain_text("[quote=Ann]a[/quote]**b** [game=4]") == "b Game 4"
    assert plain_text("[quote=Ann]a[/quote]") == "a"


def test_quoting_leaves_out_earlier_quotations():
    assert quoted("[quote=Cy]a[/quote]\nb", "Ann") == "[quote=Ann]\nb\n[/quote]\n\n"


MARKS = [
    *("[b]", "[/b]", "[i]", "[/I]", "[spoiler]", "[/spoiler]", "[quote]", "[quote=A]", "[/quote]"),
    *("[code]", "[/code]", "[dice]", "[/dice]", "[dice=", "[game=4]", "[button=", "[[]", "[", "]"),
    *("*", "**", "~~", "~~~", "`", "``", "```", "\\", "_", "(4)", "(", ")", "](", "](/", "!"),
    *("\n", "\n", "\n\n", "\r", " ", " ", "\t", "> ", "- ", "1. ", "# ", "@a", "#1", "a", "/"),
    *("http://", "http://a.org", "www.", "<x>", '"', "&", "\0", "\ud800", "\u202e", "\u017f"),
]


def random_text(luck, most):
    return "".join(luck.choices(MARKS, k=luck.randint(1, most)))


TAGS = "div|p|pre|blockquote|bdi|ul|ol|li|strong|em|u|s|q|code|a|span|br"


class Checker(HTMLParser):
    """Fails unless the HTML is well formed, shallow, and has only tags and links that we write."""

    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attrs):
        assert re.fullmatch(TAGS, tag) or "span" in self.open  # the SVG of dice
        assert not any(name.startswith("on") or name in ("src", "style") for name, _ in attrs)
        if tag == "a":
            parts = urlsplit(dict(attrs)["href"].partition("[")[0])
            assert parts.scheme in ("http", "https", "mailto") or not (parts.scheme or parts.netloc)
        self.open += [tag] * (tag != "br")
        assert len(self.open) < 32

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


def test_any_text_gives_safe_html_and_can_be_quoted_without_touching_the_reply():
    luck = random.Random(21)
    for _ in range(1500):
        text = random_text(luck, 25)
        for shown in (render(text), render_inline(text)):
            checker = Checker()
            checker.feed(shown)
            assert (checker.open, "<x>" in shown) == ([], False), text
        answer = quoted(text, "Ann") + "reply"
        assert html(answer).endswith("</blockquote><p>reply</p>"), text
        assert plain_text(answer) == "reply", text


def calls_to_parse(text):
    """Return how many functions are called, which unlike a time is the same on every run."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        blocks.parse(text)
    finally:
        sys.setprofile(None)
    return calls


def test_work_grows_no_faster_than_the_text():
    luck = random.Random(21)
    known = ["> # a\nb\n", ">> # a\n> b\n", "- a\n  ", "[quote][b]a", "**a*", "[a](/", "*a ~~a "]
    for unit in known + [random_text(luck, 6) for _ in range(80)]:
        assert calls_to_parse(unit * 160) < 5 * calls_to_parse(unit * 40), unit
