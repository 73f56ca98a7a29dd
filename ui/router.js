// Client-side navigation, which changes the page without reloading it.
// A static host knows only index.html, so with no server the path goes after a `#`.

import { hasServer } from "host";
import { options } from "preact";

/** Return what a link to one of our pages must hold. @param {string} path */
export const hrefOf = (path) => (hasServer ? path : `#${path}`);

/** Return the path and the query of the page that is shown. */
export const here = () =>
  new URL(hasServer ? location.href : `/${location.hash.replace(/^[#/]+/, "")}`, location.origin);

/** Change the address without showing another page. @param {string} path or only a query */
export function replaceAddress(path) {
  const { pathname, search } = new URL(path, here());
  history.replaceState(null, "", hrefOf(pathname + search));
}

/** @param {string} path */
export function go(path) {
  history.pushState(null, "", hrefOf(path));
  dispatchEvent(new Event("popstate"));
  scrollTo(0, 0);
}

// Components write plain paths in their links.
const earlierHook = options.vnode;
options.vnode = (/** @type {any} */ node) => {
  if (node.type === "a" && node.props.href?.startsWith("/"))
    node.props.href = hrefOf(node.props.href);
  earlierHook?.(node);
};

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest(`a[href^='${hrefOf("/")}']`);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.getAttribute("href")?.replace(/^#/, "") ?? "/");
});
