// What the picker and the collection share: searching the buttons, drawing one, and starring one.

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

// Return a button's data from its option or checkbox, as games/web/picker/widgets.py writes them.
export function describe(control, label, setName) {
  const cut = label.lastIndexOf(" · ");
  const [name, recipe] = cut < 0 ? [label, ""] : [label.slice(0, cut), label.slice(cut + 3)];
  const { set, skills = "", legal, undrawn } = control.dataset;
  return {
    value: control.value,
    name,
    recipe,
    set,
    setName,
    skills: skills.split("|").filter(Boolean),
    isLegal: legal !== undefined,
    isDrawn: undrawn === undefined,
    foldedName: fold(name),
    text: fold(`${label} ${setName} ${skills}`),
  };
}

// Return the buttons that have every word. Matches by name come before set, skill or recipe.
export function search(buttons, typed) {
  const whole = fold(typed).trim();
  const words = whole.split(/\s+/);
  const rank = ({ foldedName }) => (foldedName !== whole) + !foldedName.startsWith(whole) + !foldedName.includes(whole);
  return buttons.filter(({ text }) => words.every((word) => text.includes(word))).sort((a, b) => rank(a) - rank(b));
}

// Return a random button from those that random draws include.
export function draw(buttons) {
  const pool = buttons.filter((button) => button.isDrawn);
  return pool[Math.floor(Math.random() * pool.length)];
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
