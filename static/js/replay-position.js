// Adds the dice to a post's link to a position, as it nears the screen. If the reader may not see
// that game, or the request fails, only the link stays.

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) addDice(target).catch(() => {});
  }
}, { rootMargin: "600px" });

async function addDice(position) {
  observer.unobserve(position);
  const reply = await site.fetch(`${position.querySelector("a").pathname}dice/`, { isQuiet: true, redirect: "manual" });
  if (reply.ok) position.insertAdjacentHTML("beforeend", await reply.text());
}

customElements.define("replay-position", class extends HTMLElement {
  connectedCallback() {
    if (!this.querySelector(".small-table")) observer.observe(this);
  }
});
