/** Long lines wrap below their own indentation, so that a tree keeps its shape in a narrow pane. */

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";

/** Decorates only what is on the screen: a dump can have a hundred thousand lines. */
export function decorateViewport(decorate: (view: EditorView) => DecorationSet) {
  return ViewPlugin.define(
    (view) => ({
      decorations: decorate(view),
      update({ docChanged, viewportChanged }) {
        if (docChanged || viewportChanged) this.decorations = decorate(view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

const HALF_WIDTH = Decoration.mark({ class: "half-width" });

/** Halving the indentation leaves a phone room for deep nodes, and the text as it is. */
export const hangingIndent = (isHalved: boolean) => [
  EditorView.lineWrapping,
  decorateViewport(({ viewport, state }) => {
    const builder = new RangeSetBuilder<Decoration>();
    for (let at = viewport.from; at <= viewport.to; ) {
      const { from, to, text } = state.doc.lineAt(at);
      const indent = text.search(/[^ ]|$/);
      const style = `--hang: min(${indent / (isHalved ? 2 : 1) + 3}ch, 45vw, 14rem)`;
      builder.add(from, from, Decoration.line({ attributes: { style } }));
      if (isHalved && indent > 0) builder.add(from, from + indent, HALF_WIDTH);
      at = to + 1;
    }
    return builder.finish();
  }),
];
