// The service worker. build.js puts FILES and VERSION before it, so any change makes it a new one.

/* global FILES, VERSION */

const PREFIX = `lucena ${self.registration.scope} `;

async function keep(cache, file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`cannot load ${file}: status ${response.status}`);
  // A browser refuses to open a page from a response that was redirected, so only its contents are kept.
  await cache.put(file, new Response(response.body, response));
}

addEventListener("install", (event) => {
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => Promise.all(FILES.map((file) => keep(cache, file)))));
});

// It takes over when the user agrees, or once no page of an earlier version is open.
addEventListener("message", () => self.skipWaiting());

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(self.registration.scope)) return;
  const kept = caches.match(event.request, { cacheName: PREFIX + VERSION, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
