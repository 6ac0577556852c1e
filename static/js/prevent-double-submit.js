// A double click sends a form once. The second would otherwise cancel the first one's reply.

const RESUBMIT_AFTER = 5000;

let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const waited = event.timeStamp - sentAt;
  if (waited >= RESUBMIT_AFTER) {
    sentAt = event.timeStamp;
  } else {
    event.preventDefault();
    setTimeout(site.startWaiting(waited), RESUBMIT_AFTER - waited);
  }
});

window.addEventListener("pageshow", () => (sentAt = -Infinity));
