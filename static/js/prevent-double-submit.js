// A double click sends a form once. The second would otherwise cancel the first one's reply.

const PATIENCE = 5000;

let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const waited = event.timeStamp - sentAt;
  if (waited >= PATIENCE) {
    sentAt = event.timeStamp;
  } else {
    event.preventDefault();
    setTimeout(site.startWaiting(waited), PATIENCE - waited);
  }
});

window.addEventListener("pageshow", () => (sentAt = -Infinity));
