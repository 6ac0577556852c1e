// Plays the dice's roll animation once for each move, however often the table is redrawn.

let shown;

function roll() {
  const mat = document.querySelector("[data-last-move]");
  if (!mat || mat.dataset.lastMove === shown) return;
  shown = mat.dataset.lastMove;
  mat.classList.add("rolling");
}

document.addEventListener("htmx:afterSwap", roll);
roll();
