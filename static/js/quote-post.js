// After a quotation is added to the reply, put the cursor below it.

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "write") return;
  const text = document.getElementById("post-text");
  text.focus({ preventScroll: true });
  text.setSelectionRange(text.value.length, text.value.length);
});
