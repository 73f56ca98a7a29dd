// What a member does about their own membership.

import { request, requestFile } from "../api.js";
import { DownloadButton } from "../components/download.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { loadIdentity } from "../identity.js";
import { go } from "../router.js";
import { ClubConfirmButton } from "./parts.js";

async function leave() {
  await request("DELETE /club/me", {});
  await loadIdentity();
  go("/");
}

/** @param {{children?: Child}} props more buttons */
export const OwnData = ({ children }) =>
  html`<div class="tools club-tools">
    ${children}
    <${DownloadButton}
      label=${say("web.club.own_data")}
      file=${() => requestFile("GET /club/me/data.zip", {})}
    />
    <${ClubConfirmButton}
      icon="resign"
      label=${say("web.club.leave")}
      warning=${say("web.club.leave.explained")}
      act=${leave}
    />
  </div>`;
