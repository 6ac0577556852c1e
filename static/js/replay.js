// Steps through a replay without loading the page again. The steps are the links in the list of moves.

const table = document.getElementById("live");
const list = document.getElementById("moves");
const moves = [...list.querySelectorAll("a")];
const ARROWS = { ArrowLeft: "to-previous", ArrowRight: "to-next" };

let wanted = moves.findIndex((move) => move.ariaCurrent);
let shown = wanted;
let busy = false; // one request at a time: quick taps add up, and only the last is fetched

function go(place) {
  mark(place);
  if (!busy) fetchWanted();
}

function mark(place) {
  moves[wanted].ariaCurrent = null;
  wanted = place;
  moves[wanted].ariaCurrent = "step";
  document.getElementById("move-number").textContent = moves[wanted].dataset.number;
  for (const [name, to] of Object.entries({ first: 0, previous: place - 1, next: place + 1, last: moves.length - 1 })) {
    const key = document.getElementById(`to-${name}`);
    key.href = (moves[to] ?? moves[place]).href;
    key.ariaDisabled = key.href === moves[place].href ? "true" : null;
  }
  // Only the list scrolls. `scrollIntoView` would take the page along, away from the table.
  list.scrollTop = moves[place].offsetTop - (list.clientHeight - moves[place].offsetHeight) / 2;
}

async function fetchWanted() {
  if (wanted === shown) return;
  const place = wanted;
  busy = true;
  await htmx.ajax("GET", moves[place].href, table).catch(() => {});
  busy = false;
  const { move, announcement } = table.querySelector("[data-move]").dataset;
  if (move !== moves[place].dataset.number) return mark(shown); // it did not load
  shown = place;
  if (wanted !== shown) return fetchWanted();
  document.getElementById("announcer").textContent = announcement;
  history.replaceState(null, "", moves[shown].href);
}

const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);

document.addEventListener("click", (event) => {
  const link = event.target.closest(".steps a, .rounds a, .moves a");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  go(moves.findIndex((move) => move.href === link.href));
  const isTableAbove = table.getBoundingClientRect().top < 0;
  if (isTableAbove && !link.closest(".steps")) table.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS) || !isPlain(event)) return;
  event.preventDefault();
  document.getElementById(ARROWS[event.key]).click();
});

document.getElementById("arrows").hidden = !matchMedia("(hover: hover)").matches;
mark(wanted);
