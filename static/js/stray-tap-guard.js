// Keeps a control from acting on a tap that was meant for whatever was there a moment before.
// Keys are never held up, and nor is a second tap on a control that has stayed in its place.

const CONTROLS = "a, button, input, label, select, summary, textarea, [role=option]";
const DOUBLE_TAP_MS = 700; // milliseconds after a tap in which another may be a slip
const REACTION_MS = 400; // milliseconds in which nobody can see a new control and touch it
const FINGER_SIZE = 56; // pixels across
const MOUSE_SIZE = 16;

// Return a name for what the control does, which is the same after a redraw that leaves it alone.
function controlKey(element) {
  const control = element?.control ?? element;
  if (!control) return "";
  const { id, name, value, href, textContent, form } = control;
  const place = [form?.getAttribute("action"), form?.dataset.decision];
  return [...place, id || [name, value, href, textContent]].join();
}

// The spot where the finger last was, or where the mouse is. When another control comes to be
// there, for whatever reason, an invisible cover takes the taps for a moment.

const cover = Object.assign(document.createElement("div"), { className: "tap-cover" });
let spot;
let tappedAt = 0; // by Date.now(), which the next page shares
let timer;

function controlAt({ x, y }) {
  return document.elementsFromPoint(x, y).find((each) => each !== cover)?.closest(CONTROLS);
}

function follow({ clientX: x, clientY: y, pointerType, target }) {
  if (target === cover) return;
  cover.remove();
  spot = { x, y, size: pointerType === "mouse" ? MOUSE_SIZE : FINGER_SIZE, controlKey: controlKey(target.closest(CONTROLS)) };
}

function coverIfChanged() {
  if (!spot) return;
  const now = controlKey(controlAt(spot));
  if (now !== spot.controlKey) coverSpot();
  spot.controlKey = now;
}

function coverSpot() {
  const { x, y, size } = spot;
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px`, width: `${size}px`, height: `${size}px` });
  if (!cover.isConnected) document.documentElement.append(cover);
  uncoverSoon();
}

const secondTapTimeLeft = () => tappedAt + DOUBLE_TAP_MS - Date.now();

function uncoverSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => cover.remove(), Math.max(REACTION_MS, secondTapTimeLeft()));
}

const listen = (name, listener) => window.addEventListener(name, listener, { capture: true, passive: true });

listen("pointerdown", (event) => {
  if (event.target !== cover) tappedAt = Date.now();
  follow(event);
});
listen("pointermove", (event) => event.pointerType === "mouse" && follow(event));
// Whoever scrolls or types is moving the page on purpose.
for (const name of ["pointercancel", "wheel", "keydown"]) listen(name, () => (spot = undefined));
listen("click", () => setTimeout(coverIfChanged)); // a tick can move things by style alone
listen("scroll", () => secondTapTimeLeft() > 0 && coverIfChanged());
new MutationObserver(coverIfChanged).observe(document.body, { subtree: true, childList: true, attributes: true });

// Rapid taps or a held finger keep the cover in place. A deliberate retry after a pause does not.
cover.addEventListener("pointerdown", () => clearTimeout(timer));
for (const name of ["pointerup", "pointercancel", "pointerleave"]) cover.addEventListener(name, uncoverSoon);

// The spot is carried to the next page. There, only a link in the same words can be tapped at once.

const linkAt = (point) => controlAt(point)?.closest("a")?.textContent;

listen("pagehide", () => {
  try {
    sessionStorage.spot = JSON.stringify(spot ? { ...spot, tappedAt, link: linkAt(spot) } : null);
  } catch {} // storage is full or forbidden
});

function coverCarriedSpot() {
  try {
    spot = JSON.parse(sessionStorage.spot);
  } catch {} // there is none
  if (!spot) return;
  tappedAt = spot.tappedAt ?? 0;
  spot.controlKey = controlKey(controlAt(spot));
  if (!spot.link || spot.link !== linkAt(spot)) coverSpot();
}

listen("pageshow", ({ persisted }) => persisted && coverCarriedSpot());
coverCarriedSpot();

// A finger cannot be tracked before it touches. So a touch that begins before a redraw, or just
// after it, counts only if the same control was in that place before.

let layouts = [];
let touchedAt = Infinity;

function recordLayout({ timeStamp }) {
  if (!navigator.maxTouchPoints) return;
  const boxes = [...document.querySelectorAll(CONTROLS)].map((each) => [controlKey(each), each.getBoundingClientRect()]);
  const since = Math.min(timeStamp, touchedAt) - REACTION_MS;
  layouts = [...layouts.filter(({ until }) => until > since), { until: timeStamp, boxes }].slice(-5);
}

function forgetTouch(at) {
  if (touchedAt === at) touchedAt = Infinity;
}

function wasThere(control, { clientX: x, clientY: y }) {
  const slack = MOUSE_SIZE / 2;
  const holds = (box) => x > box.left - slack && x < box.right + slack && y > box.top - slack && y < box.bottom + slack;
  const wanted = controlKey(control);
  return layouts
    .filter(({ until }) => until > touchedAt - REACTION_MS)
    .every(({ boxes }) => boxes.some(([each, box]) => each === wanted && holds(box)));
}

function ignoreIfUnseen(event) {
  const control = event.target.closest(CONTROLS);
  const isByKeyOrScript = !event.detail;
  if (isByKeyOrScript || !control || wasThere(control, event)) return;
  event.preventDefault();
  event.stopPropagation();
}

listen("pointerdown", ({ pointerType, timeStamp }) => (touchedAt = pointerType === "mouse" ? Infinity : timeStamp));
for (const name of ["click", "pointercancel"]) listen(name, () => setTimeout(forgetTouch, 0, touchedAt));
listen("htmx:beforeSwap", recordLayout);
listen("chat:beforeShow", recordLayout);
window.addEventListener("click", ignoreIfUnseen, { capture: true });
