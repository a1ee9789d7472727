/** Lit ranges, and the value of a step, in the editor and in the listings alike. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element } from "./dom";
import type { Range } from "./protocol";

/** The part of the source that every pane lights up. */
export interface Focus {
  range: Range;
  /** What it came to, in a step. */
  value?: string;
}

class Value extends WidgetType {
  constructor(private text: string) {
    super();
  }

  toDOM() {
    return element("span.value", this.text);
  }
}

const setLights = StateEffect.define<DecorationSet>();

export const lights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setLights))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => [
    EditorView.outerDecorations.from(field, (set) => set.update({ filter: (from, to) => from < to })),
    EditorView.decorations.from(field, (set) => set.update({ filter: (from, to) => from === to })),
  ],
});

export function light(view: EditorView, ranges: Range[], value?: string) {
  const mark = Decoration.mark({ class: value === undefined ? "lit" : "lit stepped" });
  const outermost: Range[] = [];
  for (const range of ranges) if (range[0] >= (outermost.at(-1)?.[1] ?? 0)) outermost.push(range);
  // Line by line and without the indentation, so that the light has the shape of the code.
  const decorations = outermost.flatMap(([from, to]) =>
    [...view.state.sliceDoc(from, to).matchAll(/\S[^\n]*/g)].map(({ index, 0: { length } }) =>
      mark.range(from + index, from + index + length),
    ),
  );
  const [first] = ranges;
  if (value && first) decorations.push(Decoration.widget({ widget: new Value(value), side: 1 }).range(first[1]));
  view.dispatch({ effects: setLights.of(Decoration.set(decorations, true)) });
}

/** Scrolls the view but never the page, which on a phone would take the editor from under the user's hands. */
export function reveal(view: EditorView, [from, to]: Range) {
  view.requestMeasure({
    read: ({ scrollDOM, state }) => {
      const top = view.lineBlockAt(Math.min(from, state.doc.length)).top;
      const bottom = view.lineBlockAt(Math.min(to, state.doc.length)).bottom;
      const isShown = top >= scrollDOM.scrollTop && bottom <= scrollDOM.scrollTop + scrollDOM.clientHeight;
      return isShown ? undefined : top - Math.max(24, (scrollDOM.clientHeight - (bottom - top)) / 2);
    },
    write: (top) => {
      if (top !== undefined) view.scrollDOM.scrollTo({ top });
      if (!view.lineWrapping) requestAnimationFrame(() => revealSideways(view));
    },
  });
}

/** A deep node of a tree that is not wrapped can lie beyond the edge. */
function revealSideways({ scrollDOM }: EditorView) {
  const [lit, frame] = [scrollDOM.querySelector(".lit")?.getBoundingClientRect(), scrollDOM.getBoundingClientRect()];
  if (!lit || (lit.left >= frame.left && lit.right <= frame.right)) return;
  scrollDOM.scrollBy({ left: lit.left - frame.left - Math.max(0, (frame.width - lit.width) / 2) });
}

/** The indices of the shortest ranges that hold `[from, to]`. A cursor belongs to what follows it. */
export function tightest(count: number, rangeAt: (index: number) => Range, [from, to]: Range): number[] {
  let [found, least] = [[] as number[], Infinity];
  for (let index = 0; index < count; index++) {
    const [start, end] = rangeAt(index);
    if (start > from || end < Math.max(to, from + 1) || end - start > least) continue;
    if (end - start < least) [found, least] = [[], end - start];
    found.push(index);
  }
  return found;
}
