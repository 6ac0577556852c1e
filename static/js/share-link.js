// Copies a link or a puzzle's result, or hands it to the device's own way of sharing.

document.documentElement.classList.toggle("can-share", "share" in navigator);

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // a site on plain http has no other clipboard
  }
}

document.addEventListener("click", async ({ target }) => {
  const how = target.dataset.share;
  if (!how) return;
  const field = document.querySelector("#share [readonly]");
  const status = document.querySelector("#share [role=status]");
  if (how === "copy") {
    status.textContent = (await copy(field)) ? "Copied." : "It is selected, for you to copy.";
  } else {
    const shared = field.matches("textarea") ? { text: field.value } : { text: "Play Button Men with me.", url: field.value };
    navigator.share(shared).catch(() => {}); // closing the share sheet rejects, and is no error
  }
});
