// While sizes are being chosen, shows the server's advice for their current total.

function advise() {
  const line = document.getElementById("sides-advice");
  if (!line) return;
  const { fixed, counts, advice } = JSON.parse(document.getElementById("sides-advice-data").textContent);
  const chosen = new FormData(line.closest("form"));
  let total = fixed;
  for (const name of new Set([...line.closest("form").elements].map((field) => field.name))) {
    const [kind, letter] = name.split("-");
    if (kind === "swing" || kind === "option") total += (chosen.get(name) || NaN) * (counts[letter] ?? 1);
  }
  line.dataset.start ??= line.textContent;
  line.textContent = advice[total] ?? line.dataset.start;
}

document.addEventListener("change", advise);
document.addEventListener("htmx:afterSwap", advise);
advise();
