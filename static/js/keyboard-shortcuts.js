// A control that names a letter or digit in aria-keyshortcuts is pressed by it, except while typing.

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (!/^[a-z0-9]$/i.test(event.key) || event.target.closest(TYPING)) return;
  const control = document.querySelector(`[aria-keyshortcuts~="${event.key}" i]`);
  control?.focus();
  control?.click();
});
