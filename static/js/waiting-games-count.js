// Updates the count of waiting games in the masthead, the tab and the installed app's icon.

const badge = document.getElementById("games-waiting");

function showOnApp(count) {
  navigator.setAppBadge?.(count).catch(() => {}); // refused unless the app is installed
}

document.addEventListener("games-waiting", ({ detail: { count, icon } }) => {
  if (!badge) return; // signed in from another tab since this page was drawn
  badge.hidden = !count;
  badge.firstChild.textContent = count;
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  document.querySelector("link[rel=icon]").href = icon;
  showOnApp(count);
});

showOnApp(Number(badge?.firstChild.textContent ?? 0));
