// The static page's service worker, which lets it open without a network.
// `scripts/build-page` puts the list of FILES and their VERSION in front of this.

/* global FILES, VERSION */

// Several copies of the page may share one host, and so one set of caches.
const PREFIX = `slidewise ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

// A new version waits until the tabs of the old one are closed, so a page never mixes the files of two.
self.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  event.waitUntil(
    caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))),
  );
});

self.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
