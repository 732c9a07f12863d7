// The difference from the previous revision, with what is unchanged folded away.

import { element } from "./common.js";

const TAGS = { added: "ins", removed: "del", same: "div" };
const CONTEXT = 2; // lines on each side of a change
const SHORTEST_FOLD = 3;

export function diffRows(lines) {
  const isNearChange = (at) => lines.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).some((one) => one.kind !== "same");
  const rows = [];
  let unchanged = [];
  const fold = () => {
    const label = element("summary", {}, `${unchanged.length} unchanged lines`);
    rows.push(...(unchanged.length < SHORTEST_FOLD ? unchanged : [element("details", {}, label, ...unchanged)]));
    unchanged = [];
  };
  lines.forEach((line, at) => {
    const row = element(TAGS[line.kind], {}, line.text);
    if (!isNearChange(at)) return unchanged.push(row);
    fold();
    rows.push(row);
  });
  fold();
  return rows;
}
