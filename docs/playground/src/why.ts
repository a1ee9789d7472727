/** The note below the editor on the node that was picked. */

import { button, byId, element, fill, prose } from "./dom";
import type { Refusal, Why } from "./protocol";

export function showWhy(why: Why | Refusal | null) {
  const aside = byId("why");
  aside.classList.toggle("empty", !why);
  if (!why) return fill(aside, "Move the cursor to light up its nodes. Click a node to learn why it is there.");
  if ("refusal" in why) return fill(aside, element("p.refusal", why.refusal));
  const close = button("quiet", "✕", () => showWhy(null), "Close the note");
  return fill(
    aside,
    element("header", element("h2", why.title), element("span.faint", `line ${why.line}`), close),
    element("p", ...prose(why.reason)),
    why.notes.length > 0 && element("ul", ...why.notes.map((note) => element("li", ...prose(note)))),
    ...why.calls.map(call),
  );
}

function call({ name, candidates, more }: Why["calls"][number]): HTMLElement {
  const items = candidates.map(({ signature, isChosen, verdict }) =>
    element(isChosen ? "li.chosen" : "li.passed", ...prose(signature), element("div.faint", ...prose(verdict ?? ""))),
  );
  return element(
    "div",
    element("h3", "Resolving ", element("code", name)),
    element("ul", ...items, more > 0 && element("li.passed.faint", `${more} more`)),
  );
}
