/** A place on the page that shows one pane of the user's choice. */

import { element } from "../dom";
import { explanationPane } from "./explanation";
import { listingPane } from "./listing";
import { outputPane } from "./output";
import type { Page, Pane, PaneMaker } from "./pane";
import { picturePane } from "./picture";

/** Links hold these names, so none may change. */
const PANES = new Map<string, [title: string, hint: string, make: PaneMaker]>([
  ["tokens", ["Tokens", "what the lexer reads", listingPane]],
  ["cst", ["CST", "what the parser builds", listingPane]],
  ["parens", ["Parentheses", "how the code groups", listingPane]],
  ["raw", ["Raw FIR", "sugar removed, names open", listingPane]],
  ["resolved", ["Resolved FIR", "as kotlinc prints it", listingPane]],
  ["outline", ["Outline", "resolved FIR, in brief", listingPane]],
  ["picture", ["Drawn tree", "resolved FIR, as a picture", picturePane]],
  ["desugared", ["Desugared Kotlin", "sugar written out", listingPane]],
  ["output", ["Output", "what the program prints", outputPane]],
  ["explanation", ["Explanation", "what surprises, and why", explanationPane]],
]);

export const isPane = (name: string) => PANES.has(name);

export class Slot {
  readonly element: HTMLElement;
  pane?: Pane;
  private select = element("select", ...[...PANES].map(([name, [title]]) => new Option(title, name)));
  private hint = element("span.faint");

  constructor(
    private page: Page,
    private label: string,
    isOptional: boolean,
    onChange: () => void,
  ) {
    if (isOptional) this.select.add(new Option("No second pane", ""));
    this.select.ariaLabel = label;
    this.select.onchange = () => {
      this.show(this.name);
      onChange();
    };
    this.element = element("section.panel.slot", element("header", this.select, this.hint));
  }

  /** Empty for none. */
  get name(): string {
    return this.select.value;
  }

  show(name: string) {
    const [, hint = "", make] = PANES.get(name) ?? [];
    for (const engine of [this.page.analyser, this.page.evaluator]) engine.cancel(this.label);
    this.pane?.destroy?.();
    this.pane?.element.remove();
    this.select.value = this.element.dataset.pane = name;
    this.hint.textContent = hint;
    this.pane = make?.(this.page, name, this.label);
    if (this.pane) this.element.append(this.pane.element);
  }
}
