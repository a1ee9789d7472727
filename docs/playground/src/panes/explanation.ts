/** Each surprise: what it reads as, what it is, why, and the fix. */

import { button, type Child, element, fill, prose } from "../dom";
import type { Explanation, Output, Problem, Report } from "../protocol";
import type { Page, PaneMaker } from "./pane";

/** More than anyone reads, and few enough to draw between two keystrokes. */
const MAX_CARDS = 30;
const MAX_OUTPUT_LENGTH = 2000;

export const explanationPane: PaneMaker = (page, _, topic) => {
  const root = element("div.prose");
  root.tabIndex = 0;
  return {
    element: root,
    async refresh() {
      const file = page.file();
      const answer = await page.evaluator.ask(topic, file, "explanations");
      if (!answer) return;
      // The button that has the keyboard's focus is about to go.
      if (root.contains(document.activeElement)) root.focus({ preventScroll: true });
      fill(root, ...("refusal" in answer ? [element("p.refusal", answer.refusal)] : cards(page, answer, file.code)));
    },
  };
};

function cards(page: Page, { explanations, diagnostics, isChecked }: Report, code: string): Child[] {
  const more = Math.max(0, explanations.length - MAX_CARDS) + Math.max(0, diagnostics.length - MAX_CARDS);
  return [
    ...diagnostics
      .slice(0, MAX_CARDS)
      .map((it) => element(`article.${it.severity}`, ...heading(page, it), it.help && element("p", ...prose(it.help)))),
    ...explanations.slice(0, MAX_CARDS).map((it) => card(page, it, code)),
    more > 0 && element("p.faint", `${more} more are underlined in the source.`),
    isChecked &&
      explanations.length === 0 &&
      element(
        "article",
        element("h2", "No surprise found"),
        element("p.faint", "Click a node of any tree to see how its code groups and resolves, or open the gallery."),
      ),
  ];
}

function heading(page: Page, { name, line, range, message }: Problem): Child[] {
  const place = button("link", `line ${line}`, () => page.editor.select(range));
  return [element("div.byline", element("span.tag", name), place), element("h2", ...prose(message))];
}

function card(page: Page, explanation: Explanation, code: string): HTMLElement {
  const { finding, readsAs, verb, actually, why, advice, fir, asWritten, asItReads } = explanation;
  const { fix } = finding;
  const part = (title: string, text: string) => element("div", element("h3", title), element("p", ...prose(text)));
  const action = fix && button("primary", "Apply the fix", () => page.editor.apply(fix, code));
  return element(
    "article.surprise",
    ...heading(page, finding),
    part("Reads as", readsAs),
    part(verb, actually),
    part("Why", why),
    asWritten &&
      element(
        "div.outputs",
        printed("Prints", asWritten, asItReads),
        asItReads && printed("With the fix", asItReads, asWritten),
      ),
    element("div.fix", part("Fix", fix?.title ?? advice), action),
    fir && element("details", element("summary", "The FIR that proves it"), element("pre", fir)),
  );
}

/** Marks the lines that the `other` output lacks. */
export function printed(title: string, { text, ending }: Output, other: Output | null): HTMLElement {
  const linesOf = (text: string) => text.slice(0, MAX_OUTPUT_LENGTH).trimEnd().split("\n");
  const others = other && new Set(linesOf(other.text));
  const lines = linesOf(text).map((line) => element(others?.has(line) === false ? "mark" : "span", line, "\n"));
  const note = ending ?? (text ? text.length > MAX_OUTPUT_LENGTH && "…" : "nothing");
  return element("div", element("h3", title), element("pre", ...(text ? lines : []), note && element("i", note)));
}
