// Tapping a die shows its entries from the skill legend in a popup. Tapping elsewhere hides them.

const SHOW_MS_PER_ENTRY = 6000;

const panel = document.getElementById("explained");
let timer;

function explain({ target }) {
  const tapped = target.closest(".pick")?.querySelector("[data-topics]") ?? target.closest("[data-topics]");
  const topics = tapped?.dataset.topics.split(",") ?? [];
  const entries = [...document.querySelectorAll("#live [data-topic]")]
    .filter((entry) => topics.includes(entry.dataset.topic))
    .map((entry) => entry.cloneNode(true));
  for (const entry of entries) entry.querySelector("a")?.removeAttribute("href");
  panel.replaceChildren(...entries);
  panel.hidden = !entries.length;
  clearTimeout(timer);
  // A selectable die is usually tapped to attack with, so its popup closes by itself.
  if (target.closest(".pick")) timer = setTimeout(() => (panel.hidden = true), SHOW_MS_PER_ENTRY * entries.length);
}

document.addEventListener("click", explain);
document.addEventListener("keydown", ({ key }) => key === "Escape" && (panel.hidden = true));
