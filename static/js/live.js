// Keeps #live up to date. The socket says which stamp the page should have; if it has another,
// htmx fetches it again. The server also says so on connecting, which catches up after a gap.

const ASK_EVERY = 25_000;
const PATIENCE = 10_000;
const FIRST_RETRY = 500;
const SLOWEST_RETRY = 10_000;

const live = document.getElementById("live");
const offline = document.getElementById("offline");
const unsent = document.getElementById("unsent");
const announcer = document.getElementById("announcer");

let socket;
let timer; // the next retry, or the end of our patience with a silent socket
let retry = FIRST_RETRY;
let news; // the last message, until it has been acted on
let busy = false; // a request is out, and its reply may well be the news

function connect() {
  drop();
  socket = new WebSocket(new URL(live.dataset.socket, location.href.replace(/^http/, "ws")));
  socket.onmessage = hear;
  socket.onclose = reconnectSoon;
  timer = setTimeout(reconnectSoon, PATIENCE);
}

function drop() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function reconnectSoon() {
  drop();
  if (retry > FIRST_RETRY) offline.hidden = false; // one quick retry passes unremarked
  timer = setTimeout(connect, retry * (0.5 + Math.random()));
  retry = Math.min(retry * 2, SLOWEST_RETRY);
}

function hear(message) {
  clearTimeout(timer);
  retry = FIRST_RETRY;
  offline.hidden = true;
  const heard = JSON.parse(message.data);
  document.dispatchEvent(new CustomEvent("live:heard", { detail: heard }));
  if ("stamp" in heard) news = heard;
  catchUp();
}

function catchUp() {
  if (busy || !news) return;
  const isStale = news.stamp !== live.querySelector("[data-stamp]").dataset.stamp;
  news = undefined;
  if (isStale) htmx.trigger(live, "stale");
}

// A phone that slept, or a server that lost its broker, leaves a socket open but deaf.
function ask() {
  if (document.hidden) return;
  if (socket.readyState !== WebSocket.OPEN) return connect();
  socket.send("?");
  clearTimeout(timer);
  timer = setTimeout(reconnectSoon, PATIENCE);
}

// Pictures inside the live part fetch themselves too, and are no concern of ours.
function whenRedrawing(name, listener) {
  live.addEventListener(name, ({ detail }) => detail.target === live && listener(detail));
}

// A refused move comes back as the live part too, with the reason on it.
const isRedrawn = (xhr) => xhr.responseText.includes("data-stamp=");

whenRedrawing("htmx:beforeSend", ({ xhr, requestConfig }) => {
  const isMove = requestConfig.verb === "post";
  busy = true;
  if (isMove) unsent.hidden = true;
  xhr.addEventListener("loadend", () => {
    if (xhr.getResponseHeader("HX-Redirect")) return; // we are off to another page
    busy = false;
    if (isRedrawn(xhr)) return catchUp();
    if (isMove) unsent.hidden = false;
    // Signing in again in another tab spoils this form's token, so it needs a new form.
    if (isMove && xhr.status === 403) htmx.trigger(live, "stale");
    else reconnectSoon();
  });
});

whenRedrawing("htmx:beforeSwap", (detail) => {
  if (isRedrawn(detail.xhr)) Object.assign(detail, { shouldSwap: true, isError: false });
});

whenRedrawing("htmx:afterSwap", () => {
  announcer.textContent = live.querySelector("[data-announce]").textContent;
});

// A page brought back by the Back button is as it was left, with no socket.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", ask);
window.addEventListener("online", connect);
setInterval(ask, ASK_EVERY);
connect();
