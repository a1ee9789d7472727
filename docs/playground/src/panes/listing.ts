/** A tree or a rewritten source as text, linked to the editor both ways. */

import { standardKeymap } from "@codemirror/commands";
import { EditorState, RangeSetBuilder } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, keymap } from "@codemirror/view";
import { element, fill, prose } from "../dom";
import { type Focus, light, lights, reveal, tightest } from "../lighting";
import { COLOURS, type Listing, type Range } from "../protocol";
import { decorateViewport, hangingIndent } from "../wrapping";
import type { PaneMaker } from "./pane";

const MARKS = COLOURS.map((name) => Decoration.mark({ class: name }));
const EMPTY: Listing = { text: "", colours: [], links: [] };
/** Their depth is their point, and a wrapped line would break the guides. */
const UNWRAPPED = ["cst", "outline"];

export const listingPane: PaneMaker = (page, name, topic) => {
  let [listing, code] = [EMPTY, ""];
  let picked: number | undefined;
  const rangeAt = (at: number): Range => [listing.links[at] ?? 0, listing.links[at + 1] ?? 0];
  const inText = (link: number) => rangeAt(4 * link);
  const inSource = (link: number) => rangeAt(4 * link + 2);

  function pick(position: number) {
    const line = view.state.doc.lineAt(position);
    const at = Math.max(Math.min(position, line.to - 1), line.from + line.text.search(/\S|$/));
    picked = tightest(listing.links.length / 4, inText, [at, at]).at(-1);
    if (picked !== undefined && code === page.file().code) page.pick(inSource(picked), name, picked);
  }

  const colours = decorateViewport(({ viewport }) => {
    const builder = new RangeSetBuilder<Decoration>();
    for (let at = 0; at < listing.colours.length; at += 3) {
      const [from, to] = [listing.colours[at] ?? 0, listing.colours[at + 1] ?? 0];
      if (from > viewport.to) break;
      if (to > viewport.from) builder.add(from, to, MARKS[listing.colours[at + 2] ?? 0] as Decoration);
    }
    return builder.finish();
  });

  const message = element("p.refusal");
  const root = element("div.listing", message);
  const view: EditorView = new EditorView({
    parent: root,
    extensions: [
      [EditorState.readOnly.of(true), EditorState.lineSeparator.of("\n"), keymap.of(standardKeymap), drawSelection()],
      [lights, colours, UNWRAPPED.includes(name) ? [] : hangingIndent(name === "raw" || name === "resolved")],
      EditorView.contentAttributes.of({ "aria-label": `The ${name} pane`, inputmode: "none" }),
      EditorView.updateListener.of(({ transactions, state: { selection } }) => {
        const isPointing = selection.main.empty && transactions.some((it) => it.isUserEvent("select"));
        if (isPointing) queueMicrotask(() => pick(selection.main.head));
      }),
    ],
  });

  /** Replaces only what differs, which keeps the reader's place. */
  function show(next: Listing) {
    const [old, text] = [listing.text, next.text];
    let [from, tail] = [0, 0];
    const common = Math.min(old.length, text.length);
    while (from < common && old[from] === text[from]) from++;
    while (tail < common - from && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    [listing, picked] = [next, undefined];
    view.dispatch({ changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) } });
  }

  return {
    element: root,
    async refresh() {
      const file = page.file();
      const answer = await page.analyser.ask(topic, file, "listing", name);
      if (!answer) return;
      code = file.code;
      fill(message, ...("refusal" in answer ? prose(answer.refusal) : []));
      show("refusal" in answer ? EMPTY : answer);
    },
    follow({ range, value }: Focus) {
      if (code !== page.file().code) return;
      const isOwn = value === undefined && picked !== undefined && inSource(picked).join() === range.join();
      const links = isOwn ? [picked ?? 0] : tightest(listing.links.length / 4, inSource, range);
      const ranges = links.map(inText);
      light(view, ranges, value);
      if (ranges[0] && !isOwn) reveal(view, ranges[0]);
    },
    destroy: () => view.destroy(),
  };
};
