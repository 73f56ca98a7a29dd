// Who this browser is: a secret of its own making, which it shows the server as a cookie.

const KEY = "triktrak.secret";
const SECRET = /^[0-9a-f]{32,128}$/;
const SECONDS_KEPT = 400 * 24 * 3600; // the most that browsers allow; each visit renews it

export const randomHex = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** @param {string} text */
export const isSecret = (text) => SECRET.test(text);

export let secret = "";

/** It is kept twice, as browsers clear cookies and storage at different times. @param {string} text */
export function become(text) {
  secret = text;
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `triktrak=${text}; Path=/; Max-Age=${SECONDS_KEPT}; SameSite=Strict${secure}`;
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // The cookie is enough.
  }
}

function kept() {
  const cookie = document.cookie.match(/(?:^|; )triktrak=(\w+)/)?.[1];
  try {
    return cookie ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

become(isSecret(kept()) ? kept() : randomHex());
