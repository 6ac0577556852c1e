// The picker for a Battle Royale collection: searches the checkboxes and lists the ticked buttons.

import { describe, draw, search } from "./button-search.js";

function enhance(picker) {
  const size = Number(picker.dataset.size);
  const finding = picker.querySelector(".finding");
  const input = finding.querySelector("input");
  const random = picker.querySelector("[value=random]");
  const groups = [...picker.querySelectorAll("[role=group]")];
  const buttons = groups.flatMap((group) =>
    [...group.querySelectorAll("input")].map((box) => ({
      box,
      ...describe(box, box.parentNode.textContent, box.dataset.group ?? group.getAttribute("aria-label")),
    })),
  );
  const ticked = () => buttons.filter(({ box }) => box.checked);

  function showSelection() {
    const count = `${ticked().length} of ${size} chosen`;
    const none = groups.every((group) => group.hidden) ? "No button matches. " : "";
    picker.querySelector("[role=status]").textContent = none + (random.checked ? "Drawn when the game starts." : count);
    picker.querySelector(".chosen").replaceChildren(...ticked().map(removeButton));
  }

  // Return a control that unticks a button, whose checkbox may be hundreds of lines away.
  function removeButton({ name, box }) {
    const key = document.createElement("button");
    Object.assign(key, { type: "button", className: "btn", textContent: name, ariaLabel: `Remove ${name}` });
    key.addEventListener("click", () => {
      box.click();
      (picker.querySelector(".chosen button") ?? input).focus();
    });
    return key;
  }

  function preview({ value }) {
    const target = picker.querySelector(".last-ticked");
    htmx.ajax("get", `${target.dataset.url}?button=${value}`, { source: target, target });
  }

  function tick({ target }) {
    if (target.checked) {
      if (target === random) for (const { box } of buttons) box.checked = false;
      else random.checked = false;
      preview(target);
    }
    showSelection();
  }

  function find() {
    const found = new Set(search(buttons, input.value));
    for (const button of buttons) button.box.parentNode.hidden = !found.has(button);
    for (const group of groups) group.hidden = !group.querySelector("label:not([hidden])");
    showSelection();
    return [...found];
  }

  // Enter ticks the best match and clears the box for the next name.
  function tickBest(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const [best] = input.value.trim() ? find() : [];
    if (!best) return;
    if (!best.box.checked) best.box.click();
    input.value = "";
    find();
  }

  // Fills the empty places from the buttons found, or starts again if there are none to fill.
  function shuffle() {
    if (ticked().length >= size) for (const { box } of buttons) box.checked = false;
    const found = find();
    let last;
    while (ticked().length < size) {
      const drawn = draw(found.filter(({ box }) => !box.checked));
      if (!drawn) break;
      last = Object.assign(drawn.box, { checked: true });
    }
    if (last) tick({ target: last });
  }

  finding.hidden = false;
  input.addEventListener("input", find);
  input.addEventListener("keydown", tickBest);
  finding.querySelector("button").addEventListener("click", shuffle);
  picker.addEventListener("change", tick);
  showSelection();
}

// A live update brings a new list to a player who had sat down and has lost the seat.
function enhanceNew() {
  const waiting = document.querySelector("#collection .finding[hidden]");
  if (waiting) enhance(waiting.parentNode);
}

document.addEventListener("htmx:afterSwap", enhanceNew);
enhanceNew();
