import { useEffect, useState } from "preact/hooks";
import { hasServer } from "host";
import { requestFile } from "../api.js";
import { positionParameters } from "./links.js";

const PNG_ZOOM = 2; // as in render/picture.py

/** Return a position's picture as a file. @param {Position} position @param {"png" | "svg"} extension */
export async function pictureOf(position, extension) {
  // The server's library for PNG does not run in a browser.
  const isDrawnHere = extension === "png" && !hasServer;
  const file = await requestFile("GET /position/picture.{extension}", {
    ...positionParameters(position),
    extension: isDrawnHere ? "svg" : extension,
  });
  return isDrawnHere ? asPng(file) : file;
}

/** Return where an image finds a position's PNG. @param {Position} position */
export function usePictureAddress(position) {
  const [drawn, setDrawn] = useState({ address: "", error: "" });
  const { id, rules, cube } = positionParameters(position);
  const query = String(new URLSearchParams({ id, rules, cube: String(cube) }));
  useEffect(() => {
    if (hasServer) return; // whose pages may show no image but its own
    const made = pictureOf(position, "png").then(
      (file) => ({ address: URL.createObjectURL(file), error: "" }),
      ({ message }) => ({ address: "", error: message }),
    );
    made.then(setDrawn);
    return () => void made.then(({ address }) => URL.revokeObjectURL(address));
  }, [query]);
  return hasServer ? { address: `/api/position/picture.png?${query}`, error: "" } : drawn;
}

/** @param {File} svg */
async function asPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const [width, height] = [image.width * PNG_ZOOM, image.height * PNG_ZOOM];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([png], svg.name.replace(/svg$/, "png"), { type: "image/png" });
}
