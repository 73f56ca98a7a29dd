import { COLOURS } from "../board/stacks.js";
import { rulesName, say } from "../i18n.js";

/** Describe the terms that a player accepts by joining. @param {Setup} setup */
export function terms(setup) {
  const { rules, to_points, to_games, cube, jacoby, beavers, live } = setup;
  const options = jacoby && beavers ? "both" : jacoby ? "jacoby" : beavers ? "beavers" : "plain";
  return [
    rulesName(rules),
    to_points && say("web.brief.to_points", { count: to_points }),
    to_games && say("web.brief.to_games", { count: to_games }),
    say(`web.new.cube.${cube ? options : "none"}`),
    beavers && !setup.raccoons && `${say("web.new.raccoons")}: ${say("web.new.term.no")}`,
    setup.automatic_doubles && `${say("web.new.automatic_doubles")}: ${setup.automatic_doubles}`,
    setup.cube_limit && `${say("web.new.cube_limit")}: ${setup.cube_limit}`,
    say(`web.clock.${live?.clock ?? "none"}`),
    say(live?.hints ? "web.live.with_hints" : "web.live.no_hints"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Setup} setup */
export const playerNames = ({ seats }) =>
  COLOURS.map((colour) => seats[colour].name)
    .filter(Boolean)
    .join(" – ") || say("web.live.nameless");
