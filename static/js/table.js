// Says back what has been picked for an attack. Whether it is legal is the server's to say.

function shown(name) {
  const picked = document.querySelectorAll(`#move [name=${name}]:checked`);
  return [...picked].map((input) => Number(input.dataset.shows));
}

function sum(values) {
  const total = values.reduce((a, b) => a + b);
  return values.length > 1 ? `${values.join(" + ")} = ${total}` : `${total}`;
}

function describe(attackers, targets) {
  if (attackers.length && targets.length) return `Your ${sum(attackers)} against their ${sum(targets)}.`;
  if (attackers.length) return `Your ${sum(attackers)}. Now tap a target.`;
  if (targets.length) return `Their ${sum(targets)}. Now tap the dice to take it with.`;
  return "Tap your dice, then a target.";
}

function update() {
  const hint = document.getElementById("picked");
  if (!hint) return;
  const attackers = shown("attackers");
  const targets = shown("targets");
  hint.textContent = describe(attackers, targets);
  document.getElementById("confirm").disabled = !attackers.length || !targets.length;
}

document.addEventListener("change", update);
document.addEventListener("htmx:afterSwap", update);
window.addEventListener("pageshow", update);
update();
