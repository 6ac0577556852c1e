// Asks the browser to make or use a passkey, and sends its answer with the form.

const form = document.querySelector("[data-passkey]");
const failure = document.getElementById("passkey-failure");
const options = JSON.parse(document.getElementById("passkey-options").textContent);

const REASONS = {
  InvalidStateError: "This device already has a passkey for your account.",
  NotAllowedError: "No passkey was given. It was cancelled, took too long, or is not on this device.",
};
const UNSUPPORTED = "Passkeys do not work in this browser, or at this address.";

let isAsking = false;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isAsking) return;
  isAsking = failure.hidden = true;
  try {
    const credential = await window.webauthnJSON[form.dataset.passkey](options);
    form.elements.credential.value = JSON.stringify(credential);
    form.submit();
  } catch (error) {
    failure.textContent = REASONS[error.name] ?? UNSUPPORTED;
    isAsking = failure.hidden = false;
  }
});

window.addEventListener("pageshow", () => (isAsking = false));
