// Keeps #live up to date. The socket says which stamp the page should have; if it has another,
// htmx fetches it again. The server also says so on connecting, which catches up after a gap.

const ASK_EVERY = 25_000;
const PATIENCE = 10_000;
const STALLED = 2000; // after this long, a move that is tapped again is sent again
const FIRST_RETRY = 500;
const SLOWEST_RETRY = 10_000;

const live = document.getElementById("live");
const offline = document.getElementById("offline");
const failed = document.getElementById("failed-request");
const announcer = document.getElementById("announcer");

let socket;
let timer; // the next retry, or the end of our patience with a silent socket
let retry = FIRST_RETRY;
let news; // the last message, until it has been acted on
let pending; // the request that is out, whose reply may well be the news
let doubted; // the decision whose move got no answer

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
  if (!site.isSignedOut()) site.checkSession(); // a refused socket looks just like a lost one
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

const isStale = () => news && news.stamp !== live.querySelector("[data-stamp]").dataset.stamp;
const decision = () => live.querySelector("[data-decision]")?.dataset.decision;

function catchUp() {
  if (pending) return;
  const isWanted = isStale();
  news = undefined;
  if (isWanted) htmx.trigger(live, "stale");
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

// Return true if a move was refused because its first sending had got through after all.
const isRefusedRepeat = (xhr) => doubted && xhr.status === 409 && !xhr.responseText.includes(`data-decision="${doubted}"`);

whenRedrawing("htmx:beforeSend", ({ xhr, requestConfig }) => {
  const isMove = requestConfig.verb === "post";
  pending = { xhr, isMove, since: performance.now() };
  xhr.addEventListener("abort", () => (pending = undefined)); // another request is taking its place
  xhr.addEventListener("loadend", () => {
    if (pending?.xhr !== xhr) return;
    if (xhr.getResponseHeader("HX-Redirect")) return; // we are off to another page
    pending = undefined;
    if (isRefusedRepeat(xhr)) return htmx.trigger(live, "stale");
    if (isRedrawn(xhr)) return catchUp();
    if (isMove && xhr.status !== 403) doubted = decision();
    // Signing in again in another tab spoils this form's token, so it needs a new form.
    if (isMove && xhr.status === 403) htmx.trigger(live, "stale");
    else reconnectSoon();
  });
});

// A move names the version that it answers, so sending it twice cannot play it twice. If the game
// has moved on, the first has probably arrived, and the table is fetched instead.
function replaceStalledMove(event) {
  if (!pending?.isMove || performance.now() - pending.since < STALLED) return;
  if (!event.target.matches("[hx-post]")) return;
  pending.xhr.abort();
  doubted = decision();
  if (!isStale()) return;
  event.preventDefault();
  event.stopPropagation();
  catchUp();
}

live.addEventListener("submit", replaceStalledMove, { capture: true });

whenRedrawing("htmx:beforeSwap", (detail) => {
  if (isRedrawn(detail.xhr)) Object.assign(detail, { shouldSwap: !isRefusedRepeat(detail.xhr), isError: false });
});

whenRedrawing("htmx:afterSwap", () => {
  announcer.textContent = live.querySelector("[data-announce]").textContent;
  if (!doubted || doubted === decision()) return;
  failed.hidden = true; // the move did arrive
  doubted = undefined;
});

// A page brought back by the Back button is as it was left, with no socket.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", ask);
window.addEventListener("online", connect);
setInterval(ask, ASK_EVERY);
connect();
