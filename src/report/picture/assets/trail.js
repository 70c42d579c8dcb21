// The views that the reader has been through. Back returns to one as it was left, scrolled and unfolded.

import { byId } from "./dom.js";

/** @type {Map<number, {address: string, content: HTMLElement, scroll: number}>} */
const visited = new Map();
let depth = -1;

/** Puts a view into the panel: the one that stood at this step of the history, or else `fresh`.
 * @param {HTMLElement} fresh */
export function showStep(fresh) {
  const [panel, left] = [byId("panel"), visited.get(depth)];
  if (left) left.scroll = panel.scrollTop;
  const isNew = typeof history.state !== "number";
  depth = isNew ? depth + 1 : history.state;
  if (isNew) history.replaceState(depth, "");
  const known = isNew ? undefined : visited.get(depth);
  const step = known?.address === location.hash ? known : { address: location.hash, content: fresh, scroll: 0 };
  visited.set(depth, step);
  panel.replaceChildren(step.content);
  panel.scrollTop = step.scroll;
}

export function hasStepBefore() {
  return depth > 0;
}
