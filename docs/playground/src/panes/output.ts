/** What the program prints, up to the current step if there is one. */

import { element, fill, prose } from "../dom";
import type { PaneMaker } from "./pane";

export const outputPane: PaneMaker = ({ runner }) => {
  const printed = element("div.printed");
  const input = Object.assign(element("textarea"), { value: runner.input, ariaLabel: "Standard input", rows: 3 });
  input.oninput = () => runner.setInput(input.value);
  const details = element("details", element("summary", "Standard input"), input);
  details.open = runner.input !== "";

  function follow() {
    const { result: run, step } = runner;
    printed.ariaBusy = String(!run);
    if (!run) return;
    if ("refusal" in run) {
      fill(printed, element("p.refusal", ...prose(run.refusal)));
      return;
    }
    const isOver = !step || step === run.steps.at(-1);
    fill(
      printed,
      element("pre.stdout", isOver ? run.output : run.output.slice(0, step.printed)),
      !isOver && step.printed === 0 && element("p.faint", "Nothing is printed yet."),
      isOver && run.errors && element("pre.stderr", run.errors),
      isOver && run.isOutputCut && element("p.faint", "The rest of the output is not shown."),
      isOver && run.ending && element("p.refusal", ...prose(run.ending)),
      isOver && !run.ending && element("p.faint", run.output ? "Finished." : "Finished without printing anything."),
    );
  }

  return { element: element("div.prose.output", printed, details), refresh: async () => follow(), follow };
};
