// The server's addresses, such as "/me", and the browser's, which may be under a path prefix.

export const ROOT = new URL("../..", import.meta.url);

/** @param {string} address */
export const urlOf = (address) => ROOT.href + address.replace(/^\/+/, "");

export const currentAddress = () => `/${location.pathname.slice(ROOT.pathname.length)}${location.search}`;

/** A change of the query alone is a change within a page, which Back passes over. @param {string} address @param {boolean} replace */
export function showAddress(address, replace) {
  const url = new URL(urlOf(address));
  if (url.href === location.href) return;
  try {
    history[replace || url.pathname === location.pathname ? "replaceState" : "pushState"](null, "", url);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds, which a held arrow key can ask for.
  }
}

/** A link's attributes. The browser keeps the clicks that ask for another tab. @param {string} address @param {() => void} follow */
export const linkTo = (address, follow) => ({
  href: urlOf(address),
  onclick(/** @type {MouseEvent} */ event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  },
});
