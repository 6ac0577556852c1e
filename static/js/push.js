// Turns Web Push on for this device. The page has text for every state, and this shows one.

const panel = document.getElementById("push");
const form = panel.querySelector("[data-state='off']");

function show(state) {
  for (const part of panel.querySelectorAll("[data-state]")) {
    part.hidden = part.dataset.state !== state;
  }
}

async function findState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && navigator.serviceWorker)) return "unable";
  if (Notification.permission === "denied") return "blocked";
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  const buttons = [...panel.querySelectorAll("[data-endpoint]")];
  const own = buttons.find(({ dataset }) => dataset.endpoint === subscription?.endpoint);
  if (!own) return "off";
  own.hidden = false;
  return "on";
}

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  // One left over may be another player's, or one that the push service has dropped.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return show(await findState());
  const { endpoint, keys } = (await subscribe()).toJSON();
  const body = new FormData(form);
  for (const [name, value] of Object.entries({ endpoint, ...keys })) body.set(name, value);
  const { refusal } = await (await site.fetch(form.action, { method: "POST", body })).json();
  if (refusal) showError(refusal);
  else location.reload();
}

function showError(words) {
  Object.assign(form.querySelector("[role='alert']"), { textContent: words, hidden: false });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  await turnOn().catch(() => showError(form.dataset.failure));
  button.disabled = false;
});

show(await findState().catch(() => "unable"));
