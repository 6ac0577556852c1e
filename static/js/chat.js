// Chat. The socket says which stamp the panel should have. If it has another, the panel is fetched
// and merged into this one, so that typing, focus and scrolling are left alone.

const SHOW_COUNT_FROM = 200; // characters left

const panel = document.getElementById("chat");
const part = (name, root = panel) => root.querySelector(`#chat-${name}`);
const [lines, form, box, unreadLink] = ["lines", "form", "text", "call"].map((name) => part(name));
const numberOf = (line) => Number(line.dataset.number);

let queue = Promise.resolve();
let isRetrying = false; // a message that seemed to fail may have arrived, and must not come twice
let lastRead = 0;
let isInView = false;

// One request at a time, so that messages go in order and an old panel never follows a newer one.
function enqueue(job) {
  queue = queue.then(job).catch(console.warn);
}

async function request(fields, address = panel.dataset.address) {
  const isAwaited = fields ? !fields.read : address !== panel.dataset.address;
  const options = { isQuiet: !isAwaited };
  if (fields) {
    const csrfmiddlewaretoken = form.elements.csrfmiddlewaretoken.value;
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
    Object.assign(options, { method: "POST", body, keepalive: true });
  }
  const reply = await site.fetch(address, options);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const fresh = page.getElementById("chat");
  if (!fresh) throw new Error(`The chat got a ${reply.status}`);
  return fresh;
}

// Showing

async function refresh() {
  show(await request());
}

function show(fresh) {
  panel.dispatchEvent(new Event("chat:beforeShow"));
  panel.dataset.chat = fresh.dataset.chat;
  for (const own of [panel, ...panel.querySelectorAll("[data-follows]")]) {
    copyState(own, fresh.ownerDocument.getElementById(own.id));
  }
  const fields = part("form", fresh)?.elements;
  if (form && fields) {
    form.elements.csrfmiddlewaretoken.value = fields.csrfmiddlewaretoken.value;
    if (!isRetrying) form.elements.after.value = fields.after.value;
  }
  announce(merge(fresh));
  watchLastLine();
}

// Copy an element's visibility, and its text if it asks for that. A field in use stays visible.
function copyState(own, fresh) {
  const isInUse = own.contains(box) ? box.value : own.querySelector("[value=team]:checked");
  own.hidden = !isInUse && (fresh?.hidden ?? true);
  if (fresh && own.dataset.follows === "words" && own.textContent !== fresh.textContent) {
    Object.assign(own, { textContent: fresh.textContent, value: fresh.value });
  }
}

// Merge in the fetched messages and return the new ones. Older ones stay unless a gap would follow.
function merge(fresh) {
  const latest = [...part("lines", fresh).children];
  const numbers = latest.map(numberOf);
  const had = [...lines.children].map(numberOf);
  const keepsOlder = !part("older", fresh).hidden && had.includes(numbers[0]) && had[0] < numbers[0];
  for (const line of [...lines.children]) {
    const number = numberOf(line);
    if (!numbers.includes(number) && !(keepsOlder && number < numbers[0])) line.remove();
  }
  if (!keepsOlder) copyOlderLink(fresh);
  const added = latest.filter((line) => !had.includes(numberOf(line)));
  for (const line of added) {
    lines.insertBefore(line, [...lines.children].find((each) => numberOf(each) > numberOf(line)));
  }
  return added;
}

function copyOlderLink(fresh) {
  const [link, next] = [part("older"), part("older", fresh)];
  if (next.hidden && document.activeElement === link) part("scroll").focus({ preventScroll: true });
  Object.assign(link, { hidden: next.hidden, href: next.getAttribute("href") });
}

async function showOlder() {
  if (part("older").hidden) return;
  const fresh = await request(null, part("older").href).catch(() => site.reportFailure(false, 0));
  if (!fresh) return;
  const { scrollTop } = part("scroll");
  lines.prepend(...part("lines", fresh).children);
  copyOlderLink(fresh);
  part("scroll").scrollTop = scrollTop; // or the browser would stay with the link, and skip them
}

function announce(added) {
  const said = added.filter((line) => !line.matches(".own")).map((line) => {
    const words = document.createElement("bdi");
    words.textContent = `${line.querySelector("b").textContent}: ${line.querySelector("p").textContent} `;
    return words;
  });
  if (said.length) part("announcer").replaceChildren(...said);
}

// Reading. A message is read once the end of the chat has been on the screen.

const observer = new IntersectionObserver((entries) => {
  isInView = entries.at(-1).isIntersecting;
  noteUnread();
}, { rootMargin: "0px 0px -24px 0px" });

function watchLastLine() {
  observer.disconnect();
  isInView = false;
  if (lines.lastElementChild) observer.observe(lines.lastElementChild);
  else noteUnread();
}

function noteUnread() {
  const unread = [...lines.querySelectorAll(".new")].filter((line) => numberOf(line) > lastRead);
  unreadLink.textContent = `${unread.length} new in chat`;
  unreadLink.hidden = isInView || !unread.length;
  if (!unread.length || !isInView || document.hidden) return;
  lastRead = numberOf(unread.at(-1));
  enqueue(() => request({ read: lastRead }));
}

function scrollToEnd() {
  part("scroll").scrollTop = 0; // it is laid out from the bottom
}

// Writing

// Without `maxlength`, which would count an emoji as two and cut a pasted text short.
const charactersLeft = () => box.dataset.maxLength - [...box.value.trim()].length;
const draftKey = () => `chat ${form.dataset.player} ${panel.dataset.address}`;

// The draft is stored, since a move may lead straight on to another game.
function saveDraft() {
  const left = charactersLeft();
  part("room").hidden = left > SHOW_COUNT_FROM;
  part("room").textContent = left < 0 ? `${-left} too many` : `${left} left`;
  box.ariaInvalid = left < 0;
  try {
    if (box.value) sessionStorage[draftKey()] = JSON.stringify([box.value, form.elements.to.value]);
    else delete sessionStorage[draftKey()];
  } catch {} // storage is full or forbidden
}

function restoreDraft() {
  try {
    [box.value, form.elements.to.value] = JSON.parse(sessionStorage[draftKey()]);
  } catch {} // there is none
  if (form.elements.to.value === "team") part("to").hidden = false;
  saveDraft();
}

function send(event) {
  event.preventDefault();
  const [text, to] = [box.value, form.elements.to.value];
  if (!text.trim()) return;
  if (charactersLeft() < 0) return showError(`That is too long by ${-charactersLeft()}. Shorten it or send it in parts.`);
  box.value = "";
  saveDraft();
  showError("");
  enqueue(() => deliver(text, to));
}

async function deliver(text, to) {
  const fresh = await request({ text, to, after: form.elements.after.value }).catch(() => null);
  const refusal = fresh ? part("refusal", fresh).textContent : failure("Send it again.");
  isRetrying = !fresh;
  if (refusal) {
    box.value = box.value ? `${text}\n${box.value}` : text;
    if (to === "team") form.elements.to.value = to;
    saveDraft();
    showError(refusal);
  } else {
    for (const line of lines.querySelectorAll(".new")) line.className = "old";
  }
  show(fresh ?? (await request())); // signing in again in another tab invalidates the CSRF token
  scrollToEnd();
}

function failure(advice) {
  return site.isSignedOut() ? "You are signed out, so that was not sent." : `That did not get through. ${advice}`;
}

function showError(reason) {
  part("refusal").textContent = reason;
}

function sendOnEnter(event) {
  // Safari ends a composition before the Enter that confirms it, and marks that key only by 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  send(event);
}

function chooseAudience(event) {
  event.preventDefault();
  const spectators = part("spectators").value;
  enqueue(() => request({ spectators }).then(show, () => showError(failure("Try again."))));
}

if (form) {
  restoreDraft();
  form.addEventListener("input", saveDraft);
  form.addEventListener("submit", send);
  box.addEventListener("keydown", sendOnEnter);
  part("audience")?.addEventListener("submit", chooseAudience);
}
part("older").addEventListener("click", (event) => {
  event.preventDefault();
  enqueue(showOlder);
});
unreadLink.addEventListener("click", scrollToEnd);
document.addEventListener("visibilitychange", noteUnread);
document.addEventListener("live:heard", ({ detail }) => {
  if ("chat" in detail) enqueue(() => detail.chat !== panel.dataset.chat && refresh());
});
watchLastLine();
