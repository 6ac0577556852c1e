// While the player has a request for an opponent, keeps #match-banner up to date, and tells the
// server that they are still here. It never leaves the page, unless that is the page for waiting.

const LIVE_INTERVAL = 10_000;
const DAILY_INTERVAL = 60_000;

const banner = document.getElementById("match-banner");
const sharesSocket = document.querySelector("[data-socket^='/live/games/']"); // see live-updates.js
const requests = () => banner.querySelector("[data-requests]").dataset.requests;
const isLive = () => requests().includes("live");

let socket;
let timer;
let isAnswered;
let redraws = 0;

// Say that the player is here. Replace a socket that is closed, or did not answer the last time.
function checkIn() {
  clearTimeout(timer);
  if (!requests()) return socket?.close();
  timer = setTimeout(checkIn, isLive() ? LIVE_INTERVAL : DAILY_INTERVAL);
  const message = isLive() ? "here" : "waiting";
  if (sharesSocket) return document.dispatchEvent(new CustomEvent("live:ask", { detail: message }));
  const isOpen = isAnswered && socket.readyState === WebSocket.OPEN;
  isAnswered = false;
  if (isOpen) return socket.send(message);
  socket?.close();
  socket = new WebSocket(new URL("/live/find/", location.href.replace(/^http/, "ws")));
  socket.onopen = ({ target }) => target.send(message);
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
}

function hear(heard) {
  isAnswered = true;
  if ("requests" in heard) catchUp(heard.requests);
}

// If this fails, the next check-in brings the stamp again.
async function catchUp(stamp) {
  if (stamp === requests()) return;
  const redraw = ++redraws;
  const reply = await site.fetch(banner.dataset.source, { isQuiet: true, redirect: "error" }).catch(() => {});
  const html = reply?.ok && (await reply.text().catch(() => {}));
  if (!html || redraw !== redraws) return;
  const before = requests();
  banner.innerHTML = html;
  if (requests() === before) return;
  if (banner.dataset.refresh) return location.replace(banner.dataset.refresh);
  const news = banner.querySelector("span");
  if (news && document.hidden) showInTitle(news.textContent);
  checkIn();
}

function showInTitle(text) {
  document.title = `${text} ${document.title}`;
  const restore = () => (document.title = document.title.replace(`${text} `, ""));
  document.addEventListener("visibilitychange", restore, { once: true });
}

if (banner) {
  // A tab that was opened before the request was made learns of it from a later one.
  const tabs = new BroadcastChannel("match-requests");
  tabs.onmessage = ({ data }) => catchUp(data);
  if (requests()) tabs.postMessage(requests());

  banner.addEventListener("click", ({ target }) => target.closest("button")?.parentNode.remove());
  document.addEventListener("visibilitychange", () => document.hidden || checkIn());
  if (sharesSocket) {
    document.addEventListener("live:open", checkIn);
    document.addEventListener("live:heard", ({ detail }) => hear(detail));
  }
  window.addEventListener("pagehide", () => socket?.close());
  checkIn();
}
