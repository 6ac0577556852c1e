// A search that updates as it is typed keeps its filters in the address, to be shared or reloaded.

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-search]")) return;
  for (const [name, value] of [...detail.formData]) {
    if (!value) detail.formData.delete(name);
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.elt.matches("[data-search]")) {
    history.replaceState(null, "", detail.xhr.responseURL);
  }
});
