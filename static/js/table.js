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
  if (attackers.length > 1 && targets.length > 1) {
    return `Your ${attackers.join(", ")} against their ${targets.join(", ")}, one on one.`;
  }
  if (attackers.length && targets.length) return `Your ${sum(attackers)} against their ${sum(targets)}.`;
  const hasTargets = document.querySelector("#move [name=targets]");
  if (attackers.length && hasTargets) return `Your ${sum(attackers)}. Now tap a target.`;
  if (targets.length) return `Their ${sum(targets)}. Now tap the dice to take it with.`;
}

function isReady(need, attackers) {
  if (need === "one-die") return attackers.length === 1;
  if (need === "lost-die") return shown("lost").length === 1;
  return attackers.length && document.querySelector(`#move [data-for~=${need}]:checked`);
}

function update() {
  const hint = document.getElementById("picked");
  if (!hint) return;
  const attackers = shown("attackers");
  const targets = shown("targets");
  hint.dataset.start ??= hint.textContent;
  hint.textContent = describe(attackers, targets) ?? hint.dataset.start;
  for (const button of document.querySelectorAll("[data-needs]")) {
    button.disabled = !isReady(button.dataset.needs, attackers);
  }
}

document.addEventListener("change", ({ target }) => {
  // What the server said or asked was about the dice picked before.
  if (target.closest(".pick")) {
    for (const said of document.querySelectorAll(".controls .notice, .questions")) said.remove();
  }
  update();
});
document.addEventListener("htmx:afterSwap", update);
window.addEventListener("pageshow", update);
update();
