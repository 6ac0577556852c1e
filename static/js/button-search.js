// What the picker and the collection share: searching the server's buttons, and starring one.

const TYPING_PAUSE = 120;

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Return an element that holds a group's rows under its name.
export function group(name, rows) {
  const title = element("p", { class: "poster", "aria-hidden": true }, name);
  return element("div", { role: "group", "aria-label": name }, title, ...rows);
}

// Add a row to the list's last group, or to a new one if that has another name.
export function addToGroup(list, name, row) {
  if (list.lastElementChild?.getAttribute("aria-label") === name) list.lastElementChild.append(row);
  else list.append(group(name, [row]));
}

// Return a button's data from its option or checkbox, as games/web/picker/widgets.py writes them.
export function describe(control, label) {
  const cut = label.lastIndexOf(" · ");
  const [name, recipe] = cut < 0 ? [label, ""] : [label.slice(0, cut), label.slice(cut + 3)];
  const { set, group: setName = "", skills = "", legal, original } = control.dataset;
  return { value: control.value, name, recipe, set, setName, skills: splitSkills(skills), isLegal: legal !== undefined, isOriginal: original !== undefined };
}

const splitSkills = (names) => names.split("|").filter(Boolean);

function fromReply({ id, name, recipe, set_id, group, skill_names, tournament_legal, is_original }) {
  const skills = splitSkills(skill_names);
  return { value: `${id}`, name, recipe, set: `${set_id ?? ""}`, setName: group, skills, isLegal: tournament_legal, isOriginal: is_original };
}

// One picker's searches. Only the latest is answered, so a late reply never replaces a newer one.
export class Search {
  constructor(url, filters, onFilter) {
    Object.assign(this, { url, filters });
    filters.addEventListener("click", ({ target }) => {
      if (!target.value) return;
      target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
      onFilter();
    });
  }

  // "played", "beaten", both or neither.
  get notYet() {
    return [...this.filters.querySelectorAll("[aria-pressed=true]")].map((each) => each.value);
  }

  cancel() {
    this.latest = null;
  }

  // Return `{ buttons, count }` or `{ error }`, or nothing if another search has begun since.
  async ask(query, { isTyping } = {}) {
    const asked = (this.latest = {});
    if (isTyping) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE));
    if (asked !== this.latest) return;
    const reply = await this.fetch(query);
    if (asked === this.latest) return reply;
  }

  // Like `ask`, but it is always answered, and leaves other searches alone.
  async fetch(query) {
    const address = new URL(this.url, location.href);
    for (const [name, value] of Object.entries(query)) if (value) address.searchParams.set(name, value);
    for (const goal of this.notYet) address.searchParams.append("not_yet", goal);
    const found = await site.fetch(address, { isQuiet: true }).then((reply) => reply.json()).catch(() => ({}));
    if (found.buttons) return { ...found, buttons: found.buttons.map(fromReply) };
    return { error: found.error ?? (site.isSignedOut() ? "You are signed out." : "The search did not load.") };
  }
}

async function star(key) {
  const starred = key.getAttribute("aria-pressed") !== "true";
  const body = new URLSearchParams({
    starred: starred ? "yes" : "no",
    csrfmiddlewaretoken: key.form.elements.csrfmiddlewaretoken.value,
  });
  const reply = await site.fetch(key.dataset.url, { method: "POST", body }).catch(() => {});
  key.parentNode.querySelector("[role=alert]")?.remove();
  if (reply?.status !== 204) {
    const advice = site.isSignedOut() ? "You are signed out." : "Try again.";
    return key.insertAdjacentHTML("afterend", `<p class="errorlist" role="alert">That was not saved. ${advice}</p>`);
  }
  for (const each of document.querySelectorAll(`.star[value="${key.value}"]`)) each.setAttribute("aria-pressed", starred);
  document.dispatchEvent(new CustomEvent("starred", { detail: { value: key.value, starred } }));
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".star[data-url]");
  if (key) star(key);
});
