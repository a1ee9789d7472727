/** Keeps the editor, the panes, the stepper and the address bar in step. */

import { byId, notify } from "./dom";
import { Editor } from "./editor";
import { Engine } from "./engine";
import { type Focus, light, reveal } from "./lighting";
import { encode, LinkError, type View } from "./link";
import type { Page } from "./panes/pane";
import { isPane, Slot } from "./panes/slot";
import type { File, Range } from "./protocol";
import { Quiz } from "./quiz";
import { Runner } from "./runner";
import { showWhy } from "./why";

const DEFAULT_PANES = ["resolved", "explanation"];
/** Browsers limit how often a page may rewrite its address. */
const SAVE_DELAY_MS = 400;

export class Playground implements Page {
  readonly analyser: Engine;
  readonly evaluator: Engine;
  readonly editor: Editor;
  readonly runner: Runner;
  private quiz: Quiz;
  private slots: Slot[];
  private fileName = byId<HTMLSelectElement>("file");
  /** Whether the cursor is still to be put on the first surprise. */
  private isSeeking = false;
  /** The lights follow the stepper or the cursor, whichever moved last. */
  private isStepperLeading = false;
  /** A link that could not be opened stays in the address bar while this is the source. */
  private unsavedCode?: string;
  private saveTimer = 0;

  constructor(module: WebAssembly.Module) {
    const showActivity = () => {
      document.body.ariaBusy = String(this.analyser.isBusy || this.evaluator.isBusy);
    };
    const refresh = () => this.refresh();
    const lead = (isStepper: boolean) => () => {
      this.isStepperLeading = isStepper;
      this.follow();
    };
    this.analyser = new Engine(module, showActivity);
    this.evaluator = new Engine(module, showActivity);
    this.editor = new Editor(byId("editor"), refresh, lead(false));
    this.runner = new Runner(this.evaluator, () => this.file(), lead(true));
    this.quiz = new Quiz(this, () => {
      this.isSeeking = true;
      this.refresh();
    });
    this.slots = [new Slot(this, "First pane", false, refresh), new Slot(this, "Second pane", true, refresh)];
    byId("guess").before(...this.slots.map((slot) => slot.element));
    this.fileName.onchange = refresh;
    byId("share").onclick = () => this.share();
  }

  file(): File {
    return { name: this.fileName.value, code: this.editor.code };
  }

  view(): View {
    const panes = this.slots.map((slot) => slot.name).filter(isPane);
    const { input, position: step } = this.runner;
    return { file: this.file(), panes, selection: this.editor.selection, input, step, isQuiz: this.quiz.isOn };
  }

  open(view: View) {
    this.unsavedCode = undefined;
    const panes = view.panes.some(isPane) ? view.panes.filter(isPane) : DEFAULT_PANES;
    this.fileName.value = view.file.name;
    Object.assign(this.runner, { input: view.input, position: view.step, result: undefined });
    for (const [index, slot] of this.slots.entries()) slot.show(panes[index] ?? "");
    this.quiz.set(view.isQuiz);
    this.editor.replace(view.file.code);
    if (view.selection) this.editor.select(view.selection);
    this.isSeeking = !view.selection && !view.step;
    this.refresh();
  }

  keepAddress() {
    this.unsavedCode = this.editor.code;
  }

  async pick(range: Range, pane: string, index: number) {
    this.editor.select(range);
    const why = await this.analyser.ask("why", this.file(), "why", pane, index);
    if (why !== undefined) showWhy(why);
  }

  private async refresh() {
    this.analyser.cancel("why");
    showWhy(null);
    const panes = this.slots.map(async ({ pane }) => {
      await pane?.refresh();
      pane?.follow?.(this.focus());
    });
    if (this.runner.position || this.slots.some((slot) => slot.name === "output")) this.runner.run();
    else this.runner.stop();
    this.saveSoon();
    await Promise.all([...panes, this.underline()]);
  }

  private async underline() {
    const answer = await this.analyser.ask("problems", this.file(), "problems");
    if (!answer) return;
    const problems = "refusal" in answer ? [] : answer.filter((it) => !this.quiz.isOn || it.severity !== "surprise");
    this.editor.underline(problems);
    const first = this.isSeeking && problems.find((it) => it.severity === "surprise");
    this.isSeeking = false;
    if (first) this.editor.select([first.range[0], first.range[0]]);
  }

  private focus(): Focus {
    return (this.isStepperLeading && this.runner.step) || { range: this.editor.selection };
  }

  private follow() {
    const { range, value } = this.focus();
    // A browser hides the selection of an editor that has lost the focus.
    light(this.editor.view, value === undefined && this.editor.view.hasFocus ? [] : [range], value);
    if (value !== undefined && !this.editor.view.hasFocus) reveal(this.editor.view, range);
    for (const { pane } of this.slots) pane?.follow?.({ range, value });
    this.saveSoon();
  }

  private saveSoon() {
    clearTimeout(this.saveTimer);
    this.saveTimer = window.setTimeout(() => this.editor.code === this.unsavedCode || this.save(), SAVE_DELAY_MS);
  }

  private async save(): Promise<boolean> {
    try {
      const before = location.hash;
      const fragment = await encode(this.view());
      // A link that was followed meanwhile wins.
      if (location.hash === before) history.replaceState(null, "", fragment);
      return true;
    } catch (error) {
      if (error instanceof LinkError) notify(error.message);
      return false;
    }
  }

  private async share() {
    if (!(await this.save())) return;
    try {
      await navigator.clipboard.writeText(location.href);
      notify("Link copied. It holds the source and this view; nothing is uploaded.");
    } catch {
      notify("Copy the link from the address bar. It holds the source and this view.");
    }
  }
}
