// The algorithm and the rules of the search that is watched.

import { find, offerChoices, part } from "../dom.js";
import { change, settings } from "../settings.js";
import { ALGORITHMS, capitalised } from "../words.js";

const UNINFORMED = /^(dfs|bfs|ucs|ids|bidirectional)\b/;
/** An algorithm with a number, such as `beam(width=3)`. */
const WITH_PARAMETER = /^(\w+\((\w+)=)([^)]*)\)$/;

const parameter = find("#parameter", HTMLInputElement);

export function searchFields() {
  const { algorithm, heuristic, tie_break, move_order, duplicates, goal_test, draw_nodes } = settings;
  return {
    algorithm,
    heuristic: UNINFORMED.test(algorithm) ? "" : heuristic,
    tie_break,
    move_order,
    duplicates,
    goal_test,
    draw_nodes,
  };
}

export function showSearchForm() {
  const { algorithm, duplicates, goal_test } = settings;
  const [, stem, name = "", value = ""] = WITH_PARAMETER.exec(algorithm) ?? [];
  /** @type {[string, string][]} */
  const choices = Object.entries(ALGORITHMS).map(([usual, text]) => [
    stem && usual.startsWith(stem) ? algorithm : usual,
    text,
  ]);
  offerChoices(find("#algorithms", HTMLSelectElement), choices, algorithm);
  part("parameter-label").hidden = !stem;
  part("parameter-name").textContent = capitalised(name);
  parameter.value = value;
  find("#search-form [data-setting=heuristic]", HTMLInputElement).disabled = UNINFORMED.test(algorithm);
  // A rule that changes the search is never out of sight.
  if (duplicates || goal_test) find("#search-rules", HTMLDetailsElement).open = true;
}

parameter.addEventListener("change", () => {
  change({
    algorithm: settings.algorithm.replace(WITH_PARAMETER, (_, stem) => `${stem}${parameter.value})`),
  });
});
