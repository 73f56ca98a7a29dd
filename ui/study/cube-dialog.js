// The whole cube panel in a dialog, for the cards of a game or a drill, which have no room for it.

import { useQuery } from "../api.js";
import { html } from "../html.js";
import { Dialog } from "../components/dialog.js";
import { say } from "../i18n.js";
import { CubeFigures, cubeQuestion, judgedAs } from "./cube-figures.js";
import { ScoreGrid, hasGrid } from "./score-grid.js";

/** @typedef {{decision: Decision} | {advice: JudgedCube, rules: string}} CubeSource */

/** @param {CubeSource} source */
function questionOf(source) {
  if ("decision" in source) return cubeQuestion(source.decision);
  const { advice, rules } = source;
  const judged = judgedAs(advice, advice.is_mover, advice.double_take);
  return { id: advice.xgid, rules, cube: true, judged };
}

/** @param {{source: CubeSource, onClose: () => void}} props */
export function CubeDialog({ source, onClose }) {
  const question = questionOf(source);
  const { id, rules, cube } = question;
  const { data: position } = useQuery("GET /position", { id, rules, cube });
  // The card behind would take the key too, and close.
  const keepEscape = (/** @type {Event} */ event) => event.stopPropagation();
  return html`<div class="cube-dialog" onKeyDown=${keepEscape}>
    <${Dialog} title=${say("web.panel.title")} onClose=${onClose}>
      <${CubeFigures} question=${question} />
      ${position && hasGrid(position) && html`<${ScoreGrid} position=${position} />`}
    <//>
  </div>`;
}
