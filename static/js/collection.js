// Choosing a collection: find buttons in the long list, and say back which are ticked.

const picker = document.getElementById("collection");

function tell() {
  const ticked = [...picker.querySelectorAll(":checked")];
  const names = ticked.map((box) => box.parentNode.textContent.split(" · ")[0]).join(", ");
  const count = `${ticked.length} of ${picker.dataset.size} chosen${names && ": "}${names}`;
  const isRandom = ticked[0]?.value === "random";
  picker.querySelector("[role=status]").textContent = isRandom ? "Drawn when the game starts." : count;
}

function tick({ target }) {
  if (!target.checked) return tell();
  for (const box of picker.querySelectorAll(":checked")) {
    if ((box.value === "random") !== (target.value === "random")) box.checked = false;
  }
  tell();
}

function find({ target }) {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const set of picker.querySelectorAll("[role=group]")) {
    for (const label of set.querySelectorAll("label")) {
      const text = `${label.textContent} ${set.getAttribute("aria-label")}`.toLowerCase();
      label.hidden = !words.every((word) => text.includes(word));
    }
    set.hidden = !set.querySelector("label:not([hidden])");
  }
}

if (picker) {
  const search = picker.querySelector("[type=search]");
  search.hidden = false;
  search.addEventListener("input", find);
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  picker.addEventListener("change", tick);
  tell();
}
