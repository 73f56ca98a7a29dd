import { ErrorMessage } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { classes, html } from "../html.js";
import { decimal, rulesName, say } from "../i18n.js";
import { useClubQuery, usePaging } from "./data.js";
import { GameSelect, Initial, MemberLink, rounded, useChosenGame } from "./parts.js";
import { NewResultButton } from "./result-form.js";
import { CurrentTournament } from "./tournaments.js";

/** @param {{club: import("./parts.js").Club}} props */
export function Ladder({ club }) {
  const [chosen, choose] = useChosenGame();
  const rules = club.games.find((game) => game === chosen) ?? club.games[0];
  const paging = usePaging(rules);
  const { data: rungs, error } = useClubQuery(
    "GET /club/ladder",
    Boolean(rules) && { rules, ...paging.query },
  );
  const entering = club.me && html`<${NewResultButton} club=${club} rules=${rules} />`;
  const hasPr = rungs?.some(({ pr }) => pr !== null);
  return html`${
      club.awaiting > 0 &&
      html`<a class="listed awaiting" href="/club/results"
        >${say("web.club.awaiting", { number: club.awaiting })}</a
      >`
    }
    <${CurrentTournament} />
    ${
      !rules
        ? html`<${Empty} words=${say("web.club.ladder.empty")}>${entering}<//>`
        : html`<div class="club-bar">
            ${club.games.length > 1 ? html`<${GameSelect} games=${club.games} value=${rules} onChange=${choose} />` : html`<h2>${rulesName(rules)}</h2>`}
            ${entering}
          </div>`
    }
    <${ErrorMessage} text=${error} />
    ${
      rules &&
      rungs &&
      html`<table class="ladder-table">
          <thead>
            <tr>
              <td></td>
              <th scope="col">${say("web.club.member")}</th>
              <th scope="col">${say("web.club.rating")}</th>
              <th scope="col">${say("web.club.score")}</th>
              <th scope="col" class="if-wide">${say("web.club.experience")}</th>
              ${hasPr && html`<th scope="col">PR</th>`}
            </tr>
          </thead>
          <tbody>
            ${paging.shown(rungs).map(
              (rung) =>
                html`<tr key=${rung.id} class=${classes({ own: rung.id === club.me?.id })}>
                  <td><span class="place place-${rung.place}">${rung.place}</span></td>
                  <th scope="row">
                    <div>
                      <${Initial} member=${rung} /><${MemberLink} member=${rung} rules=${rules} />
                    </div>
                  </th>
                  <td><strong>${rounded(rung.rating)}</strong></td>
                  <td>${rung.wins}–${rung.losses}</td>
                  <td class="if-wide">${rung.experience}</td>
                  ${hasPr && html`<td>${rung.pr !== null && decimal(rung.pr, false, 1)}</td>`}
                </tr>`,
            )}
          </tbody>
        </table>
        ${paging.buttons(rungs)}
        <p class="quiet">${say("web.club.ladder.explained")}</p>`
    }`;
}
