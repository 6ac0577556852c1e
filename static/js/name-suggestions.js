// Fills a text box's datalist with the names that the server finds for what is typed in it.

const TYPING_PAUSE = 150;

let latest;

async function suggest(input) {
  const asked = (latest = {});
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE));
  if (asked !== latest) return;
  const address = `${input.dataset.suggestions}?${new URLSearchParams({ q: input.value })}`;
  // A name can be typed in full without suggestions, so a failure is not reported.
  const found = await site.fetch(address, { isQuiet: true }).then((reply) => reply.json()).catch(() => {});
  if (found && asked === latest) input.list.replaceChildren(...found.names.map((name) => new Option("", name)));
}

for (const type of ["focusin", "input"]) {
  document.addEventListener(type, ({ target }) => target.dataset?.suggestions && suggest(target));
}
