// The server knows this browser by a secret, which it keeps in a cookie that scripts cannot read.

import { hasServer } from "host";
import { request } from "./api.js";
import { settings } from "./settings.js";

const KEY = "triktrak.secret";

export const randomHex = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

let nameOnServer = "";
let isOwner = !hasServer;

/** What this browser is to the server's club. @type {Schemas["Identity"]["club"]} */
export let clubRole = null;

/** Tell whether this browser may back up and restore. On a shared server, only the owner's may. */
export const mayBackUp = () => isOwner;

/** Return a member's name; or else the last that was typed here, or that the server has stored. */
export const defaultName = () => (clubRole !== "member" && settings.name) || nameOnServer;

/** Keep a second copy, since browsers clear cookies and storage at different times. @param {string} secret */
function saveSecret(secret) {
  try {
    localStorage.setItem(KEY, secret);
  } catch {
    // The cookie is enough.
  }
}

/** Return the secret from storage, or from the cookie for all ports that earlier versions set. */
export function savedSecret() {
  const cookie = document.cookie.match(/(?:^|; )triktrak=(\w+)/)?.[1];
  try {
    return cookie ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {Schemas["Identity"]} identity */
function remember(identity) {
  saveSecret(identity.secret);
  nameOnServer = identity.name;
  isOwner = identity.is_owner;
  clubRole = identity.club;
  return identity;
}

/** Renew the cookie, and return this browser's secret with its player's name and devices. */
export async function loadIdentity() {
  const secret = savedSecret() || randomHex();
  saveSecret(secret); // before the request, so that two tabs that open at once send the same one
  document.cookie = "triktrak=; Path=/; Max-Age=0";
  const identity = remember(await request("POST /me", { body: { secret } }));
  if (identity.was_signed_out) {
    const { forgetPlayer, SignedOut } = await import("./me/signed-out.js");
    IdentityNotice = SignedOut;
    forgetPlayer();
  }
  return identity;
}

/** It lies over any page. @type {() => Child} */
export let IdentityNotice = () => null;

// The server has refused a request or closed a socket, so this device may have been signed out.
addEventListener("unrecognised", () => loadIdentity().catch(() => {}));

/** Make this browser a device of a personal link's player. @param {string} secret of the link */
export const switchPlayer = async (secret) =>
  remember(await request("POST /me/switch", { body: { secret } }));

/** @param {Schemas["FollowedLink"]} body */
export const joinClub = async (body) => remember(await request("POST /club/join", { body }));
