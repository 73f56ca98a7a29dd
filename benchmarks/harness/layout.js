// Return the faults of the page's layout: text or controls that are cut off or lie on each other.
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  // These are opaque, and may lie over the rest on purpose.
  const LAYERS = ".card, .banner, .bubble, .notice, .back-to-table, .masthead nav, .play, .choices";
  const faults = [];
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".unseen, .board, svg, select, details:not([open]) > :not(summary)");

  /** Return the part of a box that can be seen now, and note it if some can never be seen. */
  function seenPart({ left, right, top, bottom }, element, name) {
    const [mayScroll, isControl] = [{ x: false, y: false }, element.matches("input")];
    for (let outer = element; outer && !isControl; outer = outer.parentElement) {
      const isPage = outer === document.documentElement;
      const style = getComputedStyle(outer);
      const edge = isPage ? new DOMRect(0, 0, outer.clientWidth, innerHeight) : outer.getBoundingClientRect();
      const holds = outer.matches(".button, .choice, .badge, .strip, .listed, .about, header, nav a");
      const overflows = isPage
        ? { x: "hidden", y: root.querySelector("main.table") ? "hidden" : "auto" }
        : { x: style.overflowX, y: style.overflowY };
      const sticksOut = {
        x: left < edge.left - 1.5 || right > edge.right + 1.5,
        y: top < edge.top - 1.5 || bottom > edge.bottom + 1.5,
      };
      for (const axis of ["x", "y"]) {
        mayScroll[axis] ||= overflows[axis] === "auto" && (axis === "y" || outer.matches(".cards, .bracket"));
        mayScroll[axis] ||= axis === "x" && outer.matches(".typed");
        const confines = holds || overflows[axis] !== "visible";
        if (confines && sticksOut[axis] && !mayScroll[axis])
          faults.push(`cut off by ${outer.className || outer.localName}: ${name}`);
      }
      if (!isPage && overflows.x !== "visible") {
        [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
        [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      }
      if (style.position === "fixed") break;
    }
    return { left, right, top, bottom, element, name, layer: element.closest(LAYERS) };
  }

  const parts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    if (!node.data.trim() || !isShown(node.parentElement)) continue;
    const range = new Range();
    range.selectNode(node);
    // A line's box is taller than its letters.
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const letters = { left, right, top: top + 0.22 * height, bottom: bottom - 0.22 * height };
      parts.push(seenPart(letters, node.parentElement, node.data.slice(0, 40)));
    }
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const control of root.querySelectorAll(".button, label.field > :is(input, select)")) {
    if (!isShown(control.parentElement) || !control.checkVisibility({ visibilityProperty: true })) continue;
    const name = `[${control.innerText.slice(0, 30) || control.title || control.localName}]`;
    parts.push(seenPart(control.getBoundingClientRect(), control, name));
    if (control.localName !== "select") continue;
    const { font, paddingLeft, paddingRight } = getComputedStyle(control);
    pen.font = font;
    const room = control.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const text = control.selectedOptions[0].text;
    if (pen.measureText(text).width > room + 1) faults.push(`cut off by its list: ${text}`);
  }
  parts.forEach((a, index) => {
    for (const b of parts.slice(index + 1)) {
      const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const tall = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const areKin = a.element.contains(b.element) || b.element.contains(a.element);
      if (wide > 1.5 && tall > 1.5 && a.layer === b.layer && !areKin)
        faults.push(`${a.name} lies on ${b.name}`);
    }
  });
  // What a game asks of its player must be within reach, with no scrolling.
  for (const button of root.querySelectorAll(".table :is(.actions, .question .choices) > .button")) {
    const { x, y, width, height } = button.getBoundingClientRect();
    if (isShown(button) && !button.contains(document.elementFromPoint(x + width / 2, y + height - 4)))
      faults.push(`out of reach: ${button.innerText}`);
  }
  return [...new Set(faults)];
}
