/** The latest run of the program, and the stepper over its trace. */

import { byId, fill, prose } from "./dom";
import type { Engine } from "./engine";
import type { File, Refusal, Run, Step } from "./protocol";

export class Runner {
  input = "";
  /** Nothing while the program runs. */
  result?: Run | Refusal;
  /** Counted from 1. Nothing while the stepper is closed. */
  position?: number;
  private slider = byId<HTMLInputElement>("step-slider");

  constructor(
    private engine: Engine,
    private file: () => File,
    private onChange: () => void,
  ) {
    byId("step").onclick = () => {
      this.position = this.position ? undefined : 1;
      this.run();
      if (this.position) byId("step-forward").focus({ preventScroll: true });
    };
    byId("step-back").onclick = () => this.move(-1);
    byId("step-forward").onclick = () => this.move(1);
    this.slider.oninput = () => this.move(this.slider.valueAsNumber - (this.position ?? 1));
    byId("stepper").onkeydown = ({ key, target }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by && target !== this.slider) this.move(by);
    };
  }

  get step(): Step | undefined {
    return this.position ? this.steps[this.position - 1] : undefined;
  }

  setInput(input: string) {
    this.input = input;
    this.run();
  }

  async run() {
    this.result = undefined;
    this.move(0);
    const result = await this.engine.ask("run", this.file(), "run", this.input, this.position !== undefined);
    if (!result) return;
    this.result = result;
    this.move(0);
  }

  stop() {
    this.engine.cancel("run");
    this.result = undefined;
    this.show();
  }

  private get steps(): Step[] {
    return this.result && "steps" in this.result ? this.result.steps : [];
  }

  private move(by: number) {
    if (this.position && this.steps.length)
      this.position = Math.max(1, Math.min(this.position + by, this.steps.length));
    this.show();
    this.onChange();
  }

  private show() {
    const { result, position, steps, step } = this;
    byId("stepper").hidden = !position;
    byId("step").ariaPressed = String(Boolean(position));
    Object.assign(this.slider, { max: steps.length, value: position });
    const isCut = result && "steps" in result && result.isTraceCut;
    fill(byId("step-count"), step && `${position} of ${isCut ? "the first " : ""}${steps.length}`);
    const state = !result
      ? "Running…"
      : "refusal" in result
        ? result.refusal
        : (result.ending ?? "There are no steps.");
    fill(byId("step-text"), ...(step ? [step.text] : prose(state)));
  }
}
