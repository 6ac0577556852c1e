{% load static %}// Shows pushed notices, and a page of our own when there is no network. It keeps no other page.

const CACHE = "offline-{{ version }}";
const OFFLINE = "{% url 'offline' %}";
const ASSETS = {{ assets|safe }};

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([OFFLINE, ...ASSETS]);
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  // A page's request then leaves at once, without waiting for this worker to wake.
  await self.registration.navigationPreload?.enable();
}

async function fetchPage({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await kept(OFFLINE)) ?? Response.error();
  }
}

const kept = (address) => caches.match(address, { ignoreVary: true });

function show({ title, body, url }) {
  return self.registration.showNotification(title, {
    body,
    data: url,
    tag: url,
    renotify: true,
    icon: "{% static 'icons/icon-192.png' %}",
    badge: "{% static 'icons/badge-96.png' %}",
  });
}

async function openPage(path) {
  const { href } = new URL(path, self.location);
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url === href);
  return tab ? tab.focus() : self.clients.openWindow(href);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(fetchPage(event));
  } else if (ASSETS.includes(new URL(request.url).pathname)) {
    event.respondWith(kept(request).then((response) => response ?? fetch(request)));
  }
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});
