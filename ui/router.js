// Client-side navigation, which changes the page without reloading it.

/** @param {string} path */
export function go(path) {
  history.pushState(null, "", path);
  dispatchEvent(new Event("popstate"));
  scrollTo(0, 0);
}

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href^='/']:not([download])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.getAttribute("href") ?? "/");
});
