/** The source. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { kotlin } from "@codemirror/legacy-modes/mode/clike";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element, prose } from "./dom";
import { lights, reveal } from "./lighting";
import type { Fix, Problem, Range } from "./protocol";
import { hangingIndent } from "./wrapping";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.atom, tags.meta], class: "keyword" },
  { tag: [tags.string, tags.number], class: "literal" },
  { tag: tags.typeName, class: "type" },
  { tag: tags.comment, class: "faint" },
]);

export class Editor {
  readonly view: EditorView;

  constructor(parent: Element, onEdit: () => void, onMove: () => void) {
    this.view = new EditorView({
      parent,
      extensions: [
        [lineNumbers(), history(), bracketMatching(), indentOnInput(), indentUnit.of("    ")],
        [StreamLanguage.define(kotlin), syntaxHighlighting(colours), lights, hangingIndent(false)],
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": "Kotlin source. Press Escape and then Tab to leave it." }),
        // An editor cannot be changed while it reports an update.
        EditorView.updateListener.of(({ docChanged, selectionSet }) => {
          if (docChanged || selectionSet) queueMicrotask(docChanged ? onEdit : onMove);
        }),
      ],
    });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  get selection(): Range {
    const { from, to } = this.view.state.selection.main;
    return [from, to];
  }

  /** One undo brings the old text back. */
  replace(code: string) {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: code },
      selection: { anchor: 0 },
    });
  }

  select(range: Range) {
    const [anchor = 0, head] = range.map((offset) => Math.min(offset, this.view.state.doc.length));
    this.view.dispatch({ selection: { anchor, head } });
    reveal(this.view, this.selection);
  }

  /** Does nothing if the text is no longer the `code` that the fix was made for. */
  apply(fix: Fix, code: string) {
    if (code !== this.code) return;
    this.view.dispatch({ changes: fix.edits.map(({ range: [from, to], text }) => ({ from, to, insert: text })) });
  }

  underline(problems: Problem[]) {
    const code = this.code;
    const diagnostic = ({ severity, name, range: [from, to], message, help, fix }: Problem): Diagnostic => ({
      from,
      to,
      severity: severity === "surprise" ? "info" : severity,
      source: name,
      message,
      renderMessage: () => element("div", ...prose(message), help && element("div.faint", ...prose(help))),
      actions: fix ? [{ name: "Apply the fix", apply: () => this.apply(fix, code) }] : [],
    });
    this.view.dispatch(setDiagnostics(this.view.state, problems.map(diagnostic)));
  }
}
