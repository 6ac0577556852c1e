// Saves a player's notes as they type. Each save names the text that it is an edit of, so that the
// server can keep what another tab has added. Until a save is confirmed, the tab stores a draft.

const SAVE_AFTER = 1000;
const RETRY_AFTER = 10_000;

const [panel, form, box, state] = ["notes", "notes-form", "notes-text", "notes-state"].map((id) => document.getElementById(id));
const draftKey = () => `notes ${form.dataset.player} ${form.action}`;

let base = box?.defaultValue;
let timer;
let isSaving = false;

function report(message, isError = false) {
  state.className = isError ? "errorlist" : "help";
  if (state.textContent !== message) state.textContent = message; // or each key would announce it
  if (isError) panel.open = true;
}

function storeDraft() {
  try {
    if (box.value === base) delete sessionStorage[draftKey()];
    else sessionStorage[draftKey()] = JSON.stringify([box.value, base]);
  } catch {} // storage is full or forbidden
}

function restoreDraft() {
  try {
    [box.value, base] = JSON.parse(sessionStorage[draftKey()]);
    panel.open = true;
  } catch {} // there is none
}

function saveAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

function saveChanges() {
  if (box.value !== base) save();
}

// With nothing changed here, this only fetches what was saved elsewhere.
async function save() {
  clearTimeout(timer);
  if (isSaving) return saveAfter(SAVE_AFTER);
  const text = box.value;
  const excess = [...text].length - box.dataset.maxLength;
  if (excess > 0) return report(`Not saved. Shorten your notes by ${excess}.`, true);

  const isEdit = text !== base;
  isSaving = true;
  const reply = await post(text).catch(() => null);
  isSaving = false;
  if (!reply) return isEdit && retryLater();
  if (box.value === text) {
    if (text.trim() !== reply.text.trim()) box.value = reply.text;
    base = reply.isSaved ? box.value : reply.base;
    if (isEdit || state.matches(".errorlist")) report(reply.message, !reply.isSaved);
  } else if (reply.isSaved) {
    base = text; // the next save merges in any other tab's lines again
  }
  storeDraft();
}

async function post(text) {
  // The table's token is the newer one, if the player has signed in again in another tab.
  const token = document.querySelector("#live [name=csrfmiddlewaretoken]") ?? form.elements.csrfmiddlewaretoken;
  const body = new URLSearchParams({ text, base, csrfmiddlewaretoken: token.value });
  const reply = await site.fetch(form.action, { method: "POST", body, keepalive: true, isQuiet: true });
  return { ...(await reply.json()), isSaved: reply.ok };
}

function retryLater() {
  const advice = site.isSignedOut() ? "Sign in again" : "If this lasts, reload the page";
  report(`Not saved yet. ${advice}: this tab keeps what you typed.`, true);
  saveAfter(RETRY_AFTER);
}

if (box) {
  restoreDraft();
  box.readOnly = false;
  box.addEventListener("input", () => {
    report(box.value === base ? "" : "Saving…");
    storeDraft();
    saveAfter(SAVE_AFTER);
  });
  box.addEventListener("blur", saveChanges);
  // A page that is closing cannot wait for its turn to save, and its draft may go with the tab.
  window.addEventListener("pagehide", () => box.value !== base && post(box.value).catch(() => {}));
  window.addEventListener("beforeunload", (event) => state.matches(".errorlist") && event.preventDefault());
  document.addEventListener("visibilitychange", () => (!document.hidden && panel.open ? save() : saveChanges()));
  saveChanges();
}
