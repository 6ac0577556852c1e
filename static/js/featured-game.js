// Plays the front page's game while it is on the screen. Each table names the next one to fetch.

const [frame, button] = ["table", "pause"].map((name) => document.getElementById(`featured-${name}`));
const shown = () => frame.firstElementChild.dataset;

let isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
let isInView = false;

function labelButton() {
  button.textContent = isPaused ? "Follow it" : "Pause";
  button.hidden = !shown().next;
}

// After a failure the same table is asked for again, unless it is gone.
async function advance() {
  const reply = await site.fetch(shown().next, { isQuiet: true, redirect: "manual" });
  if (reply.ok) {
    const table = await reply.text();
    if (!isPaused) frame.innerHTML = table;
  } else if (reply.status < 500) delete shown().next;
}

async function play() {
  while (shown().next) {
    await new Promise((resolve) => setTimeout(resolve, shown().wait));
    if (isInView && !isPaused && !document.hidden) await advance().catch(() => {});
    labelButton();
  }
}

new IntersectionObserver((entries) => (isInView = entries.at(-1).isIntersecting), { threshold: 0.3 }).observe(frame);
button.addEventListener("click", () => {
  isPaused = !isPaused;
  labelButton();
});
labelButton();
play();
