// Copies a challenge's or a button's link, or hands it to the device's own way of sharing.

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
  const field = document.querySelector("#share input[readonly]");
  const status = document.querySelector("#share [role=status]");
  if (how === "copy") {
    status.textContent = (await copy(field)) ? "Copied." : "The link is selected, for you to copy.";
  } else {
    // Closing the share sheet rejects, and is no error.
    navigator.share({ text: "Play Button Men with me.", url: field.value }).catch(() => {});
  }
});
