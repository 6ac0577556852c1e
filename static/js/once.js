// A double click sends a form once. The second would otherwise cancel the first one's reply.

const PATIENCE = 5000;

let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt < PATIENCE) event.preventDefault();
  else sentAt = event.timeStamp;
});

window.addEventListener("pageshow", () => (sentAt = -Infinity));
