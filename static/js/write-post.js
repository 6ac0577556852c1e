// The form for a forum post. Adds quotations, and keeps the draft in this tab until it is posted,
// so that it outlasts another page of the thread, a reload, and a request that fails.

const form = document.getElementById("write");
const box = form.elements.text;
const fields = [box, form.elements.title].filter(Boolean);
const draftKey = `post ${form.dataset.player} ${form.action}`;

// Storage may be full or forbidden, or hold no draft.
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}

function storeDraft() {
  withStorage((stored) => (stored[draftKey] = JSON.stringify(fields.map((field) => field.value))));
}

// A post that is saved leads to its place in its thread.
function forgetPostedDraft(stored) {
  const [arrival] = performance.getEntriesByType("navigation");
  const isPosted = arrival.type === "navigate" && location.hash.startsWith("#post-");
  if (isPosted) delete stored[stored.sentDraft];
  delete stored.sentDraft;
}

// Text from the site is a refused draft, which is newer, or a post to edit, which may be.
function restoreDraft(stored) {
  if (box.value) return;
  JSON.parse(stored[draftKey]).forEach((value, at) => (fields[at].value = value));
  if (box.value) form.closest("details")?.setAttribute("open", "");
}

function addQuotation() {
  const quotation = document.getElementById("quotation");
  if (!quotation) return;
  if (!box.value.includes(quotation.value.trim())) box.value = `${box.value.trimEnd()}\n\n${quotation.value}`.trimStart();
  quotation.remove();
  box.focus({ preventScroll: true });
  box.setSelectionRange(box.value.length, box.value.length);
  storeDraft();
}

withStorage(forgetPostedDraft);
withStorage(restoreDraft);
form.addEventListener("input", storeDraft);
form.addEventListener("htmx:afterSwap", addQuotation);
form.addEventListener("submit", () => withStorage((stored) => (stored.sentDraft = draftKey)));
document.getElementById("cancel-post")?.addEventListener("click", () => withStorage((stored) => delete stored[draftKey]));
