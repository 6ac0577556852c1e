// The picker for a Battle Royale collection: fills the list of checkboxes from the server's search.
// The checkboxes only show the choice. Hidden fields send it, since a search replaces the list.

import { Search, addToGroup, describe, element } from "./button-search.js";

function enhance(picker) {
  const size = Number(picker.dataset.size);
  const input = picker.querySelector(".finding input");
  const shelf = picker.querySelector(".shelf");
  const random = shelf.querySelector("[value=random]");
  const more = element("button", { type: "button", class: "btn quiet more", hidden: "" });
  const search = new Search(shelf.dataset.searchUrl, picker.querySelector(".not-yet"), () => find());
  const boxes = () => [...shelf.querySelectorAll("[role=group] input")];
  const known = new Map(boxes().map((box) => [box.value, describe(box, box.parentNode.textContent)]));
  const chosen = new Set(boxes().flatMap((box) => (box.checked ? [box.value] : [])));
  const shortcuts = [...shelf.querySelectorAll("[data-shortcut]")];
  const list = element("div", {});
  let loaded = 0;
  let note = "";

  function showSelection() {
    for (const box of boxes()) box.checked = chosen.has(box.value);
    const count = random.checked ? "Drawn when the game starts." : `${chosen.size} of ${size} chosen`;
    picker.querySelector("[role=status]").textContent = `${note} ${count}`.trim();
    picker.querySelector(".chosen").replaceChildren(...[...chosen].flatMap(chosenControls));
  }

  // Return the field that sends a chosen button, and a control that removes it.
  function chosenControls(value) {
    const { name } = known.get(value);
    const key = element("button", { type: "button", class: "btn", "aria-label": `Remove ${name}` }, name);
    key.addEventListener("click", () => {
      chosen.delete(value);
      showSelection();
      (picker.querySelector(".chosen button") ?? input).focus();
    });
    return [element("input", { type: "hidden", name: shelf.dataset.name, value }), key];
  }

  function preview(value) {
    const target = picker.querySelector(".last-ticked");
    htmx.ajax("get", `${target.dataset.url}?button=${value}`, { source: target, target });
  }

  function add(values) {
    for (const value of values) chosen.add(value);
    random.checked = false;
    preview(values.at(-1));
  }

  function tick({ target }) {
    if (!target.checked) chosen.delete(target.value);
    else if (target !== random) add([target.value]);
    else {
      chosen.clear();
      preview(random.value);
    }
    showSelection();
  }

  async function ask(query, options) {
    shelf.setAttribute("aria-busy", true);
    const reply = await search.ask(query, options);
    if (!reply) return;
    shelf.setAttribute("aria-busy", false);
    for (const each of reply.buttons ?? []) known.set(each.value, each);
    note = reply.error ?? (reply.count ? "" : "No button matches.");
    return reply;
  }

  // Lists the buttons found, or with `start` adds the next page of them.
  async function find(start = 0, options = {}) {
    const q = input.value.trim();
    loaded = start;
    const reply = await ask({ q, start }, options);
    if (!reply) return;
    if (reply.buttons) {
      if (!start) list.replaceChildren(...(q || search.notYet.length ? [] : shortcuts));
      if (!start) shelf.scrollTop = 0;
      const added = reply.buttons.map((button) => addRow(button, q ? "Matches" : button.setName));
      if (start) added[0]?.focus();
      loaded += added.length;
    }
    const left = reply.count - loaded;
    Object.assign(more, { hidden: left <= 0, textContent: reply.error ? "Try again" : `Show more (${left} left)` });
    showSelection();
  }

  function addRow({ value, name, recipe }, groupName) {
    const box = element("input", { type: "checkbox", value });
    addToGroup(list, groupName, element("label", {}, box, `${name} · ${recipe}`));
    return box;
  }

  // Enter ticks the best match, and clears the box at once for the next name.
  async function tickBest(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const q = input.value.trim();
    if (!q) return;
    input.value = "";
    find();
    const { buttons: [best] = [], error } = await search.fetch({ q });
    note = best ? "" : (error ?? `No button matches “${q}”.`);
    if (best) {
      known.set(best.value, best);
      add([best.value]);
    } else if (!input.value) {
      input.value = q;
      find();
    }
    showSelection();
  }

  // Fills the empty places from the buttons found, or starts again if there are none to fill.
  async function shuffle() {
    const { buttons = [], error } = await search.fetch({ q: input.value.trim(), shuffle: true });
    note = error ?? (buttons.length ? "" : "No button can be drawn.");
    if (buttons.length && chosen.size >= size) chosen.clear();
    for (const each of buttons) known.set(each.value, each);
    const drawn = buttons.map(({ value }) => value).filter((value) => !chosen.has(value));
    if (drawn.length) add(drawn.slice(0, size - chosen.size));
    showSelection();
  }

  for (const box of boxes()) box.removeAttribute("name");
  list.append(...shelf.querySelectorAll("[role=group]"));
  shelf.append(list, more);
  picker.querySelector(".by-text").remove();
  picker.querySelector(".with-script").hidden = false;
  input.addEventListener("input", () => find(0, { isTyping: true }));
  input.addEventListener("keydown", tickBest);
  more.addEventListener("click", () => find(loaded));
  picker.querySelector(".finding button").addEventListener("click", shuffle);
  shelf.addEventListener("change", tick);
  // A live update restores ticks by name, and these boxes have none.
  document.addEventListener("htmx:afterSettle", () => boxes().forEach((box) => (box.checked = chosen.has(box.value))));
  showSelection();
  find();
}

// A live update brings a new list to a player who had sat down and has lost the seat.
function enhanceNew() {
  const waiting = document.querySelector("#collection .with-script[hidden]");
  if (waiting) enhance(waiting.parentNode);
}

document.addEventListener("htmx:afterSwap", enhanceNew);
enhanceNew();
