/** "Guess the output first": the panes stay covered until the guess has met the real output. */

import { button, byId, element, fill, prose } from "./dom";
import { printed } from "./panes/explanation";
import type { Page } from "./panes/pane";

export class Quiz {
  isOn = false;

  constructor(
    private page: Page,
    private onChange: () => void,
  ) {
    byId("quiz").onclick = () => this.switch(!this.isOn);
  }

  set(isOn: boolean) {
    this.isOn = isOn;
    byId("quiz").ariaPressed = String(isOn);
    byId("guess").hidden = !isOn;
    document.body.classList.toggle("guessing", isOn);
    this.page.evaluator.cancel("guess");
    const guess = Object.assign(element("textarea"), { ariaLabel: "Your guess", rows: 6, spellcheck: false });
    const check = button("primary", "Check my guess", () => this.check(guess.value));
    const skip = button("quiet", "Just show me", () => this.switch(false));
    fill(byId("guess"), element("h2", "What does this program print?"), guess, element("div.actions", check, skip));
  }

  private switch(isOn: boolean) {
    this.set(isOn);
    this.onChange();
  }

  private async check(text: string) {
    const run = await this.page.evaluator.ask("guess", this.page.file(), "run", this.page.runner.input, false);
    if (!run) return;
    const next = button("primary", "Show me why", () => this.switch(false));
    if ("refusal" in run) {
      fill(byId("guess"), element("p.refusal", ...prose(run.refusal)), next);
      return;
    }
    const tidy = (text: string) => text.replace(/[ \t]+$/gm, "").trim();
    const guess = { text: tidy(text), ending: null };
    const actual = { text: tidy(run.output), ending: run.ending };
    fill(
      byId("guess"),
      element("h2", guess.text === actual.text ? "Exactly right" : "Kotlin sees it differently"),
      element("div.outputs", printed("Your guess", guess, actual), printed("It prints", actual, guess)),
      element("div.actions", next),
    );
    next.focus();
  }
}
