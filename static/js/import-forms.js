// The import pages: refuse a file that is too large before it is sent, and tick every set at once.

for (const input of document.querySelectorAll("[data-max-megabytes]")) {
  const limit = input.dataset.maxMegabytes;
  input.addEventListener("change", () => {
    const isTooLarge = input.files[0]?.size > limit * 2 ** 20;
    input.setCustomValidity(isTooLarge ? `This file is over the limit of ${limit} MB.` : "");
    if (isTooLarge) input.reportValidity();
  });
}

for (const all of document.querySelectorAll("[data-tick-all]")) {
  const boxes = [...all.form.elements[all.dataset.tickAll]];
  const show = () => (all.checked = boxes.every((box) => box.checked));
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = all.checked)));
  all.form.addEventListener("change", show);
  all.closest("label").hidden = false;
  show();
}
