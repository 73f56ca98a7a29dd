import { Face } from "../board/dice.js";
import { html } from "../html.js";

/** What a page shows in place of a list with nothing in it. @param {{words: string, children?: Child}} props */
export const Empty = ({ words, children }) =>
  html`<div class="empty">
    <span class="white"><${Face} value=${6} /></span
    ><span class="black"><${Face} value=${5} /></span>
    <p>${words}</p>
    <div class="tools">${children}</div>
  </div>`;
