// Turns a select of buttons into a search box with a list under it. The select stays, hidden: it
// holds the choice, is what the form sends, and announces each change. Text that the search has yet
// to answer is sent in the form's own text box, so a slow search never holds the form up.

import { Search, addToGroup, describe, element, group } from "./button-search.js";

const FAVOURITES = "Favourites";
const HINT = "Type a name, set, skill or dice.";
const MORE = "more"; // the value of the list's last option, which fetches the next page
const LOAD_AHEAD = 200; // pixels

// The buttons that any picker on the page has listed, by value.
const known = new Map();

class ButtonPicker extends HTMLElement {
  connectedCallback() {
    if (this.select) return; // only moved, by a live update
    this.select = this.querySelector("select");
    this.unresolved = this.querySelector(".by-text input");
    this.readSelect();
    this.replaceSelect();
    this.search = new Search(this.select.dataset.searchUrl, this.querySelector(".not-yet"), () => this.refilter());
    this.listen();
    this.unmatched = this.unresolved.value;
    this.showChoice();
  }

  readSelect() {
    const [empty, random] = this.select.options;
    this.shortcuts = new Map([[FAVOURITES, []]]);
    for (const each of this.select.querySelectorAll("optgroup > option")) known.set(each.value, describe(each, each.text));
    for (const { label, children } of this.select.querySelectorAll("[data-shortcut]")) {
      this.shortcuts.set(label, [...children].map((each) => each.value));
    }
    this.empty = describe(empty, empty.text);
    this.random = describe(random, random.text);
  }

  replaceSelect() {
    const { select } = this;
    select.after(this.querySelector("template").content);
    this.input = this.querySelector("[role=combobox]");
    this.list = this.querySelector("[role=listbox]");
    this.popup = this.querySelector(".found");
    for (const name of ["aria-invalid", "aria-describedby"]) {
      if (select.hasAttribute(name)) this.input.setAttribute(name, select.getAttribute(name));
    }
    Object.assign(this.input, { placeholder: this.empty.name, required: "required" in select.dataset });
    this.querySelector("label").htmlFor = this.input.id;
    const hadFocus = document.activeElement === select;
    select.hidden = this.unresolved.parentNode.hidden = true;
    if (hadFocus) this.input.focus();
  }

  listen() {
    const { input, popup, list } = this;
    const hasFocus = () => document.activeElement === input || popup.contains(document.activeElement);
    input.addEventListener("input", () => this.open(input.value.trim(), { isTyping: true }));
    input.addEventListener("click", () => popup.hidden && this.browse());
    input.addEventListener("invalid", () => this.leave());
    for (const each of [input, popup]) {
      each.addEventListener("keydown", (event) => this.onKey(event));
      // A live update may take the focus away and give it straight back.
      each.addEventListener("focusout", () => setTimeout(() => hasFocus() || this.leave()));
    }
    popup.addEventListener("mousedown", (event) => event.preventDefault());
    popup.addEventListener("click", ({ target, pointerType }) => {
      const value = target.closest("[role=option]")?.dataset.value;
      if (value === undefined) return;
      if (value === MORE) return this.load();
      this.choose(value);
      if (pointerType === "touch") input.blur(); // the keyboard would cover the dice
    });
    list.addEventListener("scroll", () => {
      const isNearEnd = list.scrollTop + list.clientHeight + LOAD_AHEAD > list.scrollHeight;
      if (isNearEnd && this.more && !this.error) this.load();
    });
    this.querySelector(".finding > button").addEventListener("click", () => this.shuffle());
    this.select.form.addEventListener("submit", () => this.leave());
    this.select.form.addEventListener("change", () => popup.hidden && this.showChoice());
    window.addEventListener("pageshow", () => popup.hidden && this.showChoice());
    document.addEventListener("starred", ({ detail: { value, starred } }) => {
      const others = this.shortcuts.get(FAVOURITES).filter((each) => each !== value);
      this.shortcuts.set(FAVOURITES, starred && known.has(value) ? [value, ...others] : others);
    });
  }

  onKey(event) {
    const { key, target } = event;
    const isArrow = key === "ArrowDown" || key === "ArrowUp";
    const isInBox = target === this.input;
    if (event.isComposing || (this.popup.hidden && !isArrow)) return;
    // Tab takes the highlighted button. With none, it goes on to the filters.
    if (key === "Tab") return isInBox && (this.highlighted || this.isAwaited) && this.leave();
    if (this.popup.hidden) this.browse();
    else if (isArrow) this.step(key === "ArrowDown" ? 1 : -1);
    else if (key === "Escape") this.choose(this.select.value);
    else if (key === "Enter" && isInBox) this.accept();
    else return;
    this.input.focus();
    event.preventDefault();
  }

  // The limits that are set on this form. A game that exists has its own in the search's address.
  get limits() {
    const { only_set: set, only_skill: skill, only_legal: legal, only_originals: originals } = this.select.form.elements;
    return { only_set: set?.value.trim(), only_skill: skill?.value, only_legal: legal?.checked, only_originals: originals?.checked };
  }

  fits(button) {
    const { only_set: set, only_skill: skill, only_legal: legal, only_originals: originals } = this.limits;
    // A site with very many sets has a text box for the name, in place of a select of ids.
    if (set && set !== button.set && set.toLowerCase() !== button.setName.toLowerCase()) return false;
    if (skill && !button.skills.includes(skill)) return false;
    return (!legal && !originals) || (legal && button.isLegal) || (originals && button.isOriginal);
  }

  browse() {
    if (this.unresolved.value) return this.open(this.unresolved.value);
    this.input.select();
    this.open("");
  }

  // The filters that are on, in words.
  get goals() {
    return this.search.notYet.map((goal) => `not yet ${goal}`).join(" and ");
  }

  refilter() {
    const { goals } = this;
    const line = this.querySelector(".filtered");
    Object.assign(line, { hidden: !goals, textContent: `The list and Shuffle keep to buttons ${goals}.` });
    this.open(this.typed);
  }

  // Opens the list, and fills it. Earlier matches stay in sight until the new ones come.
  open(typed, options) {
    if (!typed || this.popup.hidden) this.list.replaceChildren(...(typed ? [] : this.firstOptions()));
    Object.assign(this, { typed, loaded: 0, more: null, isLoading: false, unmatched: "" });
    this.querySelector(`[data-value=${MORE}]`)?.remove();
    this.unresolved.value = typed;
    this.input.setCustomValidity("");
    this.activate(null);
    this.popup.hidden = false;
    this.input.setAttribute("aria-expanded", true);
    this.list.scrollTop = 0;
    this.querySelector(".finding").scrollIntoView({ block: "nearest" });
    this.load(options);
  }

  // What the list starts with, which needs no request.
  firstOptions() {
    if (this.search.notYet.length) return [];
    const first = this.input.required ? [this.random] : [this.empty, this.random];
    const groups = [...this.shortcuts]
      .map(([name, values]) => [name, values.map((value) => known.get(value)).filter((each) => this.fits(each))])
      .filter(([, buttons]) => buttons.length)
      .map(([name, buttons]) => group(name, buttons.map((each) => this.option(each))));
    return [...first.map((each) => this.option(each)), ...groups];
  }

  // True while text has been typed whose matches are not here yet.
  get isAwaited() {
    return Boolean(this.typed) && this.isLoading && !this.loaded;
  }

  async load(options) {
    if (this.isLoading) return;
    this.setLoading(true, this.loaded ? null : "Searching…");
    const reply = await this.search.ask({ ...this.limits, q: this.typed, start: this.loaded }, options);
    if (!reply) return;
    const wasOnMore = this.more && this.active === this.more;
    const isFirstMatches = this.isAwaited;
    if (isFirstMatches) this.list.replaceChildren();
    this.more?.remove();
    this.error = reply.error;
    const rows = this.error ? [] : this.addRows(reply.buttons);
    const left = reply.buttons?.length ? reply.count - this.loaded : 0;
    const name = this.error ? "Try again" : `Show more (${left} left)`;
    this.more = this.error || left > 0 ? this.option({ value: MORE, name, skills: [] }) : null;
    if (this.more) this.list.append(this.more);
    if (isFirstMatches) this.list.scrollTop = 0;
    if (isFirstMatches || wasOnMore) this.activate(rows[0] ?? this.more);
    this.setLoading(false, this.error ?? this.countText(Math.max(reply.count, rows.length)));
    if (isFirstMatches && !this.error && !rows.length) this.refuseText();
    if (this.popup.hidden && !this.error) this.settle(); // they left the box before the reply came
  }

  setLoading(isLoading, status) {
    this.isLoading = isLoading;
    this.list.setAttribute("aria-busy", isLoading);
    this.list.hidden = !this.list.children.length;
    if (status) this.popup.querySelector("[role=status]").textContent = status;
  }

  addRows(buttons) {
    for (const each of buttons) known.set(each.value, each);
    const rows = buttons.map((each) => this.option(each));
    if (!this.typed) rows.forEach((row, place) => addToGroup(this.list, buttons[place].setName, row));
    else {
      const isRandom = (word) => this.random.name.toLowerCase().includes(word);
      if (!this.loaded && this.typed.toLowerCase().split(/\s+/).every(isRandom)) {
        const place = buttons.filter(({ name }) => name.toLowerCase().startsWith(this.typed.toLowerCase())).length;
        rows.splice(place, 0, this.option(this.random));
      }
      this.list.append(...rows);
    }
    this.loaded += buttons.length;
    return rows;
  }

  // Text that matches nothing stays in the box, and stops the form until it is put right.
  refuseText() {
    this.unmatched = this.typed;
    this.input.setCustomValidity(this.validationMessage());
  }

  countText(count) {
    const within = Object.values(this.limits).some(Boolean) ? " within the limits" : "";
    const goals = this.goals && ` ${this.goals}`;
    return `${count || "No"} button${count === 1 ? "" : "s"}${goals}${within}. ${this.typed && count ? "" : HINT}`;
  }

  option({ value, name, recipe, setName, skills }) {
    this.serial = (this.serial ?? 0) + 1;
    const attributes = { role: "option", id: `${this.list.id}_${this.serial}`, "data-value": value };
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

  // The highlighted option, unless it is the one that fetches more.
  get highlighted() {
    return this.active === this.more ? null : this.active;
  }

  step(by) {
    if (this.isAwaited) return; // the options are those of earlier text
    const options = [...this.list.querySelectorAll("[role=option]")];
    const next = this.active ? options.indexOf(this.active) + by : Math.min(by, 0);
    this.activate(options.at(next % options.length));
    this.active?.scrollIntoView({ block: "nearest" });
  }

  accept() {
    if (this.active && !this.highlighted) this.load();
    else this.leave();
  }

  // Leaving the field chooses the highlighted option, once there is one. An emptied box clears it.
  leave() {
    if (this.popup.hidden) return;
    if (this.typed && !this.loaded && (this.isLoading || this.error)) this.hideList();
    else this.settle();
  }

  settle() {
    if (this.highlighted) this.choose(this.highlighted.dataset.value);
    else if (this.unmatched) this.choose("", this.unmatched);
    else this.choose(this.input.value.trim() ? this.select.value : "");
  }

  async shuffle() {
    this.choose(this.select.value);
    const reply = await this.search.ask({ ...this.limits, shuffle: true });
    if (!reply) return;
    const drawn = reply.buttons?.find(({ value }) => value !== this.select.value) ?? reply.buttons?.[0];
    if (!drawn) return this.showError(reply.error ?? "No button can be drawn within these limits and filters.");
    known.set(drawn.value, drawn);
    this.choose(drawn.value);
    this.querySelector("[aria-live]").textContent = `${drawn.name}, ${drawn.recipe}`;
  }

  choose(value, unmatched = "") {
    const { select } = this;
    this.search.cancel();
    Object.assign(this, { unmatched, typed: "", isLoading: false });
    this.unresolved.value = "";
    const isNew = value !== select.value;
    if (![...select.options].some((each) => each.value === value)) select.add(new Option(known.get(value).name, value));
    select.value = value;
    this.hideList();
    this.activate(null);
    this.showChoice();
    if (isNew) select.dispatchEvent(new Event("change", { bubbles: true }));
  }

  hideList() {
    this.popup.hidden = true;
    this.input.setAttribute("aria-expanded", false);
  }

  showChoice() {
    const { value, selectedOptions } = this.select;
    const name = known.get(value)?.name ?? (value && selectedOptions[0].text);
    this.input.value = this.unmatched || this.unresolved.value || name;
    // A picker for a seat that is not being taken is out of sight, and must not stop the form.
    const validationMessage = this.input.offsetParent ? this.validationMessage() : "";
    this.input.setCustomValidity(validationMessage);
    this.showError(validationMessage);
  }

  validationMessage() {
    const advice = `Choose one from the list${this.input.required ? "" : ", or empty the box"}.`;
    if (this.unmatched) return `No button ${this.goals || "on offer"} matches “${this.unmatched}”. ${advice}`;
    const button = !this.unresolved.value && known.get(this.select.value);
    return button && !this.fits(button) ? `${button.name} is outside this game's limits.` : "";
  }

  showError(text) {
    const line = this.querySelector(".finding + [role=alert]");
    line.hidden = !text;
    if (line.textContent !== text) line.textContent = text;
  }
}

customElements.define("button-picker", ButtonPicker);
