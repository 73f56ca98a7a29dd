import { hasServer } from "host";
import { requestFile } from "../api.js";
import { positionParameters } from "./links.js";

const PNG_ZOOM = 2; // as in render/picture.py

/** Return a position's picture as a file. @param {IdentifiedPosition} position @param {"png" | "svg"} extension */
export async function pictureOf(position, extension) {
  // The server's library for PNG does not run in a browser.
  const isDrawnHere = extension === "png" && !hasServer;
  const file = await requestFile("GET /position/picture.{extension}", {
    ...positionParameters(position),
    extension: isDrawnHere ? "svg" : extension,
  });
  return isDrawnHere ? asPng(file) : file;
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
  return new File([png], svg.name.replace(/svg$/, "png"));
}
