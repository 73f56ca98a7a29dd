// Who this browser is: a secret, which the server keeps in a cookie that no script can read.

import { request } from "./api.js";

const KEY = "triktrak.secret";

export const randomHex = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export let secret = "";

/** It is kept twice, as browsers clear cookies and storage at different times. @param {string} text */
function keep(text) {
  secret = text;
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // The cookie is enough.
  }
}

/** Storage may hold the secret, or a cookie for all ports, which a script once set. */
function kept() {
  const cookie = document.cookie.match(/(?:^|; )triktrak=(\w+)/)?.[1];
  try {
    return cookie ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export async function resume() {
  keep(kept() || randomHex()); // before any answer, so that two tabs that open at once agree
  document.cookie = "triktrak=; Path=/; Max-Age=0";
  keep((await request("/me", { secret })).secret);
}

/** @param {string} offered the secret of a personal link */
export async function become(offered) {
  keep((await request("/me/switch", { secret: offered })).secret);
}
