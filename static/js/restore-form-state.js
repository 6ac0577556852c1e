// When news redraws #live, what the reader was doing there is put back: the choices half made,
// the sections opened, how far a wide table was scrolled, and the focus. After a move of their own,
// only the focus is looked after.

const live = document.getElementById("live");

let kept;

const all = (selector) => [...live.querySelectorAll(selector)];
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const decision = () => live.querySelector("[data-decision]")?.dataset.decision;

// What an element is, in terms that outlast it.
function identity(element) {
  const { tagName, id, name, value, href, className } = element;
  if (id) return id;
  if (tagName === "DETAILS") return `${className} ${identity(element.firstElementChild)}`;
  if (name) return `${name}=${isTicked(element) || tagName === "BUTTON" ? value : ""}`;
  return `${tagName} ${href ?? element.textContent.replace(/\d+/g, "")}`;
}

function record(selector, property) {
  const states = new Map(all(selector).map((each) => [identity(each), each[property]]));
  return () => {
    for (const each of all(selector)) each[property] = states.get(identity(each)) ?? each[property];
  };
}

live.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== live) return;
  const isNews = detail.requestConfig.verb === "get";
  kept = {
    decision: decision(),
    focus: live.contains(document.activeElement) && identity(document.activeElement),
    isNews,
    sections: record("details", "open"),
    scrolls: record("[data-scrolls]", "scrollLeft"),
    ticks: record("[type=checkbox], [type=radio]", "checked"),
    typed: record("select, textarea, [type=text], [type=search], [type=number]", "value"),
  };
});

live.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== live) return;
  // Dice change places with every move, so picks mean nothing in another decision.
  const isSameDecision = kept.decision === decision();
  if (kept.isNews) {
    kept.sections();
    kept.scrolls();
  }
  if (kept.isNews && isSameDecision) {
    kept.ticks();
    kept.typed();
  }
  if (kept.focus) refocus(isSameDecision);
});

function refocus(isSameDecision) {
  const same = all("a, button, input, select, summary, textarea, [tabindex]")
    .filter((each) => isSameDecision || !each.closest("#move"))
    .find((each) => identity(each) === kept.focus && !each.disabled);
  const question = !kept.isNews && live.querySelector(".questions input");
  (question || same || live.querySelector("[tabindex='-1']"))?.focus({ preventScroll: true });
}
