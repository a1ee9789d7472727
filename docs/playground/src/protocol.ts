/** What src/playground/ answers. Offsets count UTF-16 units, and prose marks code with backticks. */

export type Range = [from: number, to: number];

export interface File {
  name: string;
  code: string;
}

export interface Refusal {
  refusal: string;
}

export const COLOURS = ["keyword", "literal", "type", "resolved", "unresolved", "faint"];

export interface Listing {
  text: string;
  /** Three numbers each, in order: from, to, and an index into `COLOURS`. */
  colours: number[];
  /** Four numbers each, outer before inner: a range of the text, then of the source. */
  links: number[];
}

export interface Picture {
  svg: string;
  /** The index of the first box among all nodes. */
  root: number;
  ranges: Range[];
}

export interface Fix {
  title: string;
  edits: { range: Range; text: string }[];
}

export interface Problem {
  severity: "error" | "warning" | "surprise";
  name: string;
  range: Range;
  line: number;
  message: string;
  help: string | null;
  fix: Fix | null;
}

export interface Output {
  text: string;
  ending: string | null;
}

export interface Explanation {
  finding: Problem;
  readsAs: string;
  verb: string;
  actually: string;
  why: string;
  advice: string;
  fir: string;
  asWritten: Output | null;
  asItReads: Output | null;
}

export interface Report {
  explanations: Explanation[];
  diagnostics: Problem[];
  isChecked: boolean;
}

export interface Step {
  range: Range;
  value: string;
  text: string;
  /** How much of the output comes before it. */
  printed: number;
}

export interface Run {
  output: string;
  errors: string;
  isOutputCut: boolean;
  ending: string | null;
  steps: Step[];
  isTraceCut: boolean;
}

export interface Why {
  title: string;
  line: number;
  reason: string;
  notes: string[];
  calls: {
    name: string;
    candidates: { signature: string; isChosen: boolean; verdict: string | null }[];
    more: number;
  }[];
}

export interface Example {
  name: string;
  family: string;
  summary: string;
  code: string;
}

export interface Methods {
  gallery(): Example[];
  problems(): Problem[];
  listing(pane: string): Listing | Refusal;
  picture(from: number, to: number): Picture | Refusal;
  why(pane: string, index: number): Why | null;
  explanations(): Report;
  run(input: string, isTraced: boolean): Run | Refusal;
}

export interface Question {
  file: File;
  method: keyof Methods;
  values: unknown[];
}

export type Reply = { json: string } | { crash: string };
