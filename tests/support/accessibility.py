"""Checking a page in a browser with axe, and for targets too small to touch."""

from axe_playwright_python.base import AXE_SCRIPT

# A page has few colours, and axe spends a quarter of its time in parsing them again and again.
REMEMBER_COLOURS = """{
  const { Color } = axe.commons.color;
  const parse = Color.prototype.parseString, known = new Map();
  Color.prototype.parseString = function (text) {
    if (!known.has(text)) known.set(text, parse.call(new Color(), text));
    const { r, g, b, alpha } = known.get(text);
    return Object.assign(this, { r, g, b, alpha });
  };
}"""

VIOLATIONS = """async only => {
  const options = { resultTypes: ["violations"], selectors: false, ...(only && { runOnly: only }) };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""

# As in WCAG, a link in running text is let off. A box may be reached by its label.
SMALL_TARGETS = """() => {
  const isBig = (each) => {
    const { width, height } = each.getBoundingClientRect();
    return Math.min(width, height) >= 43.5;
  };
  const isInText = (each) => getComputedStyle(each).display === "inline"
    && each.closest("p, li, dd")
    && [...each.parentNode.childNodes].some((node) => node.nodeType === 3 && /\\w/.test(node.data));
  return [...document.querySelectorAll("a[href], button, input, select, summary, textarea")]
    .filter((each) => each.checkVisibility() && !each.matches(".skip, .unseen") && !isInText(each))
    .filter((each) => ![each, ...(each.labels ?? [])].some(isBig))
    .map((each) => `too small: ${each.outerHTML.slice(0, 120)}`);
}"""


def violations_on(page):
    """Return what axe finds wrong with the page as it is."""
    page.evaluate(f"{AXE_SCRIPT};\n{REMEMBER_COLOURS};0")
    return page.evaluate(VIOLATIONS, None)


def faults_of(visitor):
    """Return what is wrong with the page in either theme, or for a finger on a phone."""
    page = visitor.page
    page.emulate_media(color_scheme="light")
    faults = violations_on(page)
    page.emulate_media(color_scheme="dark")
    faults += page.evaluate(VIOLATIONS, ["color-contrast", "link-in-text-block"])
    page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
    return faults + page.evaluate(SMALL_TARGETS)[:4] + ["too wide"] * visitor.scrolls_sideways()
