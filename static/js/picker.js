// Turns a select of buttons into a search box with a list under it. The select stays, hidden: it
// holds the choice, is what the form sends, and announces each change.

import { describe, draw, search } from "./button-search.js";

const FAVOURITES = "Favourites";
const HINT = "Type a name, set, skill or dice.";

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

class ButtonPicker extends HTMLElement {
  connectedCallback() {
    if (this.select) return; // only moved, by a live update
    this.select = this.querySelector("select");
    this.readSelect();
    this.replaceSelect();
    this.listen();
    this.showChoice();
  }

  readSelect() {
    const [empty, random] = this.select.options;
    this.buttons = new Map();
    this.shortcuts = new Map([[FAVOURITES, []]]);
    for (const group of this.select.querySelectorAll("optgroup")) {
      const options = [...group.children];
      if ("shortcut" in group.dataset) this.shortcuts.set(group.label, options.map((each) => each.value));
      else for (const each of options) this.buttons.set(each.value, describe(each, each.text, group.label));
    }
    const unoffered = this.select.querySelector("[data-unoffered]");
    if (unoffered) this.unoffered = describe(unoffered, unoffered.text, "");
    this.empty = describe(empty, empty.text, "");
    this.random = describe(random, random.text, "");
  }

  replaceSelect() {
    const { select } = this;
    select.after(this.querySelector("template").content);
    this.input = this.querySelector("[role=combobox]");
    this.list = this.querySelector("[role=listbox]");
    this.popup = this.querySelector(".found");
    for (const name of ["required", "aria-invalid", "aria-describedby"]) {
      if (select.hasAttribute(name)) this.input.setAttribute(name, select.getAttribute(name));
    }
    this.input.placeholder = this.empty.name;
    this.querySelector("label").htmlFor = this.input.id;
    const hadFocus = document.activeElement === select;
    Object.assign(select, { hidden: true, required: false });
    if (hadFocus) this.input.focus();
  }

  listen() {
    const { input, popup } = this;
    input.addEventListener("input", () => this.find());
    input.addEventListener("click", () => popup.hidden && this.browse());
    input.addEventListener("keydown", (event) => this.onKey(event));
    // A live update may take the focus away and give it straight back.
    input.addEventListener("blur", () => setTimeout(() => document.activeElement !== input && this.leave()));
    input.addEventListener("invalid", () => this.leave());
    popup.addEventListener("mousedown", (event) => event.preventDefault());
    popup.addEventListener("click", ({ target, pointerType }) => {
      const option = target.closest("[role=option]");
      if (!option) return;
      this.choose(option.dataset.value);
      if (pointerType === "touch") input.blur(); // the keyboard would cover the dice
    });
    this.querySelector(".finding > button").addEventListener("click", () => this.shuffle());
    this.select.form.addEventListener("submit", () => this.leave());
    this.select.form.addEventListener("change", () => popup.hidden && this.showChoice());
    window.addEventListener("pageshow", () => popup.hidden && this.showChoice());
    document.addEventListener("starred", ({ detail: { value, starred } }) => {
      const others = this.shortcuts.get(FAVOURITES).filter((each) => each !== value);
      this.shortcuts.set(FAVOURITES, starred && this.buttons.has(value) ? [value, ...others] : others);
    });
  }

  onKey(event) {
    const { key } = event;
    const isArrow = key === "ArrowDown" || key === "ArrowUp";
    if (event.isComposing || (this.popup.hidden && !isArrow)) return;
    if (this.popup.hidden) this.browse();
    else if (isArrow) this.step(key === "ArrowDown" ? 1 : -1);
    else if (key === "Escape") this.choose(this.select.value);
    else if (key === "Enter") this.accept();
    else return;
    event.preventDefault();
  }

  // Return true if the button is within the limits set on this form. Elsewhere the server applies them.
  fits(button) {
    const { only_set: set, only_skill: skill, only_legal: legal } = this.select.form.elements;
    if (set?.value && set.value !== button.set) return false;
    if (skill?.value && !button.skills.includes(skill.value)) return false;
    return button.isLegal || !legal?.checked;
  }

  get allowed() {
    return [...this.buttons.values()].filter((button) => this.fits(button));
  }

  browse() {
    this.input.select();
    this.open("");
  }

  // Text that matches nothing stays in the box, and stops the form until it is put right.
  find() {
    const typed = this.input.value.trim();
    this.open(typed);
    this.unmatched = typed && !this.count ? typed : "";
    this.input.setCustomValidity(this.unmatched && this.validationMessage());
  }

  open(typed) {
    const isSearch = Boolean(typed.trim());
    const found = isSearch ? search([...this.allowed, this.random], typed) : this.allowed;
    this.count = 0;
    this.list.replaceChildren(...(isSearch ? found.map((button) => this.option(button)) : this.allOptions(found)));
    this.list.hidden = !this.count;
    this.popup.querySelector("[role=status]").textContent = this.countText(found.length, isSearch);
    this.popup.hidden = false;
    this.input.setAttribute("aria-expanded", true);
    this.list.scrollTop = 0;
    this.activate(isSearch ? this.list.firstChild : null);
    this.querySelector(".finding").scrollIntoView({ block: "nearest" });
  }

  countText(count, isSearch) {
    const within = this.allowed.length < this.buttons.size ? " within the limits" : "";
    return `${count || "No"} button${count === 1 ? "" : "s"}${within}. ${isSearch && count ? "" : HINT}`;
  }

  allOptions(allowed) {
    const groups = [...this.shortcuts].map(([name, values]) => [
      name,
      values.map((value) => this.buttons.get(value)).filter((button) => this.fits(button)),
    ]);
    for (const button of allowed) {
      if (groups.at(-1)[0] !== button.setName) groups.push([button.setName, []]);
      groups.at(-1)[1].push(button);
    }
    const first = this.input.required ? [this.random] : [this.empty, this.random];
    const nonEmpty = groups.filter(([, buttons]) => buttons.length);
    return [...first.map((each) => this.option(each)), ...nonEmpty.map((each) => this.group(...each))];
  }

  group(name, buttons) {
    const title = element("p", { class: "poster", "aria-hidden": true }, name);
    return element("div", { role: "group", "aria-label": name }, title, ...buttons.map((each) => this.option(each)));
  }

  option({ value, name, recipe, setName, skills }) {
    const attributes = { role: "option", id: `${this.list.id}_${this.count++}`, "data-value": value };
    const about = [recipe, setName, skills.join(", ")].filter(Boolean).join(" · ");
    return element("div", attributes, element("strong", {}, name), " ", element("span", {}, about));
  }

  activate(option) {
    this.active?.removeAttribute("aria-selected");
    this.active = option;
    if (!option) return this.input.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", true);
    this.input.setAttribute("aria-activedescendant", option.id);
  }

  step(by) {
    const options = [...this.list.querySelectorAll("[role=option]")];
    const next = this.active ? options.indexOf(this.active) + by : Math.min(by, 0);
    this.activate(options.at(next % options.length));
    this.active?.scrollIntoView({ block: "nearest" });
  }

  accept() {
    if (this.active) this.choose(this.active.dataset.value);
    else this.leave();
  }

  // Leaving the field chooses the highlighted option. An emptied box clears the choice.
  leave() {
    if (this.popup.hidden) return;
    if (this.active) this.choose(this.active.dataset.value);
    else if (this.unmatched) this.choose("", this.unmatched);
    else if (!this.input.value.trim()) this.choose("");
    else this.close();
  }

  shuffle() {
    const others = this.allowed.filter((button) => button.value !== this.select.value);
    const drawn = draw(others) ?? draw(this.allowed);
    if (!drawn) return this.showError("No button can be drawn within these limits.");
    this.choose(drawn.value);
    this.querySelector("[aria-live]").textContent = `${drawn.name}, ${drawn.recipe}`;
  }

  choose(value, unmatched = "") {
    this.unmatched = unmatched;
    const isNew = value !== this.select.value;
    this.select.value = value;
    this.close();
    if (isNew) this.select.dispatchEvent(new Event("change", { bubbles: true }));
  }

  close() {
    this.popup.hidden = true;
    this.input.setAttribute("aria-expanded", false);
    this.activate(null);
    this.showChoice();
  }

  get chosen() {
    const { value } = this.select;
    return this.buttons.get(value) ?? [this.unoffered, this.random].find((each) => each?.value === value);
  }

  showChoice() {
    this.input.value = this.unmatched || (this.chosen?.name ?? "");
    // A picker for a seat that is not being taken is out of sight, and must not stop the form.
    const validationMessage = this.input.offsetParent ? this.validationMessage() : "";
    this.input.setCustomValidity(validationMessage);
    this.showError(validationMessage);
  }

  validationMessage() {
    const advice = `Choose one from the list${this.input.required ? "" : ", or empty the box"}.`;
    if (this.unmatched) return `No button on offer matches “${this.unmatched}”. ${advice}`;
    const button = this.buttons.get(this.select.value);
    return button && !this.fits(button) ? `${button.name} is outside this game's limits.` : "";
  }

  showError(text) {
    const line = this.querySelector(".finding + [role=alert]");
    line.hidden = !text;
    if (line.textContent !== text) line.textContent = text;
  }
}

customElements.define("button-picker", ButtonPicker);
