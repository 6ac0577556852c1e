// When a live update replaces #live, restores its field values, open sections, sideways scrolling
// and focus. After the player's own move, restores only the focus.

const live = document.getElementById("live");

let saved;

const all = (selector) => [...live.querySelectorAll(selector)];
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const decision = () => live.querySelector("[data-decision]")?.dataset.decision;

// Return a key that identifies the same element after the HTML is replaced.
function identity(element) {
  const { tagName, id, name, value, href, className } = element;
  if (id) return id;
  if (tagName === "DETAILS") return `${className} ${identity(element.firstElementChild)}`;
  if (name) return `${name}=${isTicked(element) || tagName === "BUTTON" ? value : ""}`;
  return `${tagName} ${href ?? element.textContent.replace(/\d+/g, "")}`;
}

// Save a property of the matching elements, and return a function that restores it.
function record(selector, property) {
  const states = new Map(all(selector).map((each) => [identity(each), each[property]]));
  return () => {
    for (const each of all(selector)) each[property] = states.get(identity(each)) ?? each[property];
  };
}

live.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== live) return;
  const isLiveUpdate = detail.requestConfig.verb === "get";
  saved = {
    decision: decision(),
    focus: live.contains(document.activeElement) && identity(document.activeElement),
    isLiveUpdate,
    sections: record("details", "open"),
    scrolls: record("[data-scrolls]", "scrollLeft"),
    ticks: record("[type=checkbox], [type=radio]", "checked"),
    typed: record("select, textarea, [type=text], [type=search], [type=number]", "value"),
  };
});

live.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== live) return;
  // Dice change places with every move, so a selection is restored only for the same decision.
  const isSameDecision = saved.decision === decision();
  if (saved.isLiveUpdate) {
    saved.sections();
    saved.scrolls();
  }
  if (saved.isLiveUpdate && isSameDecision) {
    saved.ticks();
    saved.typed();
  }
  if (saved.focus) refocus(isSameDecision);
});

function refocus(isSameDecision) {
  const same = all("a, button, input, select, summary, textarea, [tabindex]")
    .filter((each) => isSameDecision || !each.closest("#move"))
    .find((each) => identity(each) === saved.focus && !each.disabled);
  const question = !saved.isLiveUpdate && live.querySelector(".questions input");
  (question || same || live.querySelector("[tabindex='-1']"))?.focus({ preventScroll: true });
}
