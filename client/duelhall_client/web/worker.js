// The service worker: it shows notifications, and says when the site cannot be reached.
// It keeps no copy of the client, so it can never serve an old one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const SERVER_IS_DOWN = [502, 503, 504]; // as a proxy says it
const SAME_NEWS_MS = 10_000;
let showing = Promise.resolve();

/** @typedef {{ title: string, body: string, address: string, tag: string, state?: string }} News a push has a `state` */

/** @param {string} address */
const urlOf = (address) => ROOT + address.replace(/^\/+/, "");

/** The last to have had the focus comes first. */
const openPages = async () => (await worker.clients.matchAll({ type: "window" })).filter(({ url }) => url.startsWith(ROOT));

/** One for each tag. It rings once for the same news, which a page in the background may have brought already. @param {News} news */
async function show({ title, body, address, tag, state }) {
  const [url, { registration }] = [urlOf(address), worker];
  const [old] = await registration.getNotifications({ tag });
  const isRepeat = state && old && (old.data.state ? old.data.state === state : Date.now() - old.data.at < SAME_NEWS_MS);
  const isSeen = Boolean(state) && (await openPages()).some((page) => page.focused && page.url === url);
  const looks = { icon: urlOf("web/icons/192.png"), badge: urlOf("web/icons/badge.png"), renotify: !isRepeat && !isSeen, silent: isSeen || null };
  // Even then, since Safari ends a subscription whose pushes show nothing.
  await registration.showNotification(title, { body, tag, data: { url, state, at: Date.now() }, ...looks });
  if (isSeen) for (const shown of await registration.getNotifications({ tag })) shown.close();
}

/** Chromium forgets a notification that is on its way to the screen while they are listed. @param {News} news */
const showInTurn = (news) => (showing = showing.catch(() => {}).then(() => show(news)));

/** In a page that is open already, since a second would take over its connection. @param {string} url */
async function goTo(url) {
  const pages = await openPages();
  const page = pages.find((one) => one.url === url) ?? pages[0];
  if (!page) return worker.clients.openWindow(url);
  return Promise.all([page.focus(), page.url === url ? page.postMessage("tapped") : page.navigate(url)]);
}

function offlinePage() {
  const nonce = crypto.randomUUID();
  const [title, why] = navigator.onLine ? ["Duel cannot be reached", "The server does not answer, or you are offline."] : ["You are offline", "Duel needs a connection."];
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title} · Duel</title>
    <style nonce="${nonce}">
      body { max-width: 22rem; margin: 18vh auto; padding: 0 20px; background: #f3f0e9; color: #23252f; font: 1rem/1.45 system-ui, sans-serif }
      button { width: 100%; margin-top: 8px; padding: 12px; border: 0; border-radius: 12px; background: #ffcf4d; color: #2a2100; font: inherit; font-weight: 650 }
      @media (prefers-color-scheme: dark) { body { background: #14161f; color: #e9e7e1 } }
    </style>
    <main><h1>${title}</h1><p>${why} Your games are kept on the server, and you can go on once it is in reach.</p><button>Try again</button></main>
    <script nonce="${nonce}">ononline = document.querySelector("button").onclick = () => location.reload()</script>`;
  const policy = `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html", "Content-Security-Policy": policy } });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("push", (event) => event.waitUntil(showInTurn(event.data?.json())));
worker.addEventListener("message", (event) => event.waitUntil(showInTurn(event.data)));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data.url));
});

worker.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode !== "navigate" || method !== "GET" || /^(api\/|readyz)/.test(url.slice(ROOT.length))) return;
  event.respondWith(fetch(event.request).then((answer) => (SERVER_IS_DOWN.includes(answer.status) ? offlinePage() : answer), offlinePage));
});
