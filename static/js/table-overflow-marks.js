// Marks each `.wide` with the sides on which the table inside it has columns out of sight.

function markHiddenColumns() {
  for (const frame of document.querySelectorAll(".wide")) {
    const { scrollLeft, scrollWidth, clientWidth } = frame.querySelector("[data-scrolls]");
    frame.toggleAttribute("data-more-left", scrollLeft > 1);
    frame.toggleAttribute("data-more-right", scrollWidth - clientWidth - scrollLeft > 1);
  }
}

// An element's scroll event does not bubble, so it is caught on its way down.
addEventListener("scroll", ({ target }) => target !== document && markHiddenColumns(), true);
addEventListener("resize", markHiddenColumns);
addEventListener("htmx:afterSwap", markHiddenColumns);
document.fonts.addEventListener("loadingdone", markHiddenColumns);
markHiddenColumns();
