// Copying. Over plain HTTP there is no `navigator.clipboard`, and only the old command works.

/**
 * Copy something by the old command, and return whether that worked. It must follow a press.
 * @param {HTMLInputElement | HTMLTextAreaElement} field is selected, as Safari needs a selection
 * @param {string} type
 * @param {string} content
 */
function copyByCommand(field, type, content) {
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.clipboardData?.setData(type, content);
    event.preventDefault();
  }
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  field.focus({ preventScroll: true });
  field.select();
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  if (isCopied) field.setSelectionRange(0, 0);
  focused?.focus({ preventScroll: true });
  return isCopied;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export const copyField = (field) => copyByCommand(field, "text/plain", field.value);

/**
 * Copy a picture, and return how: as an image, or where that is not allowed as HTML that holds it.
 * @param {HTMLImageElement} image a PNG that has loaded
 * @param {HTMLInputElement | HTMLTextAreaElement} field any field nearby
 * @returns {Promise<"image" | "html" | null>}
 */
export async function copyImage(image, field) {
  const size = { width: image.naturalWidth, height: image.naturalHeight };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  if (navigator.clipboard?.write) {
    const png = new Promise((resolve) => canvas.toBlob(resolve));
    const item = new ClipboardItem({ "image/png": png });
    const isCopied = await navigator.clipboard.write([item]).then(
      () => true,
      () => false,
    );
    if (isCopied) return "image";
  }
  const markup = `<img src="${canvas.toDataURL()}" width="${size.width / 2}">`;
  return copyByCommand(field, "text/html", markup) ? "html" : null;
}
