import type { Editor } from "../editor";
import type { Engine } from "../engine";
import type { Focus } from "../lighting";
import type { File, Range } from "../protocol";
import type { Runner } from "../runner";

/** What a pane may use of the page. */
export interface Page {
  editor: Editor;
  /** Answers within moments. */
  analyser: Engine;
  /** Runs the program, which may never end. */
  evaluator: Engine;
  runner: Runner;
  file(): File;
  /** Selects a node's source and says why the node is there. */
  pick(range: Range, pane: string, index: number): void;
}

export interface Pane {
  element: HTMLElement;
  /** The source has changed. */
  refresh(): Promise<void>;
  /** The cursor or the step has moved. */
  follow?(focus: Focus): void;
  destroy?(): void;
}

/** `topic` tells the pane's questions from those of its neighbour. */
export type PaneMaker = (page: Page, name: string, topic: string) => Pane;
