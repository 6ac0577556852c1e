// Tapping a die shows its entries from the key beside the table. Tapping elsewhere hides them.

const GLANCE = 6000;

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
  // A die is mostly picked to attack with, not to read about.
  if (target.closest(".pick")) timer = setTimeout(() => (panel.hidden = true), GLANCE * entries.length);
}

document.addEventListener("click", explain);
document.addEventListener("keydown", ({ key }) => key === "Escape" && (panel.hidden = true));
