/** The resolved tree around the cursor, as the library draws it. */

import { button, element, fill, prose } from "../dom";
import { type Focus, tightest } from "../lighting";
import type { Picture } from "../protocol";
import type { PaneMaker } from "./pane";

/** Below this the labels cannot be read, so the picture scrolls instead. */
const LEAST_FITTED_SCALE = 0.8;

export const picturePane: PaneMaker = (page, name, topic) => {
  let picture: Picture | undefined;
  let zoom = 1;
  const [canvas, caption] = [element("div.canvas"), element("span.faint")];
  const boxes = () => [...canvas.querySelectorAll("g")];

  function scale(by: number) {
    zoom = Math.min(4, Math.max(0.25, zoom * by));
    const svg = canvas.querySelector("svg");
    const width = svg?.viewBox.baseVal.width ?? 0;
    svg?.style.setProperty("width", `calc(clamp(${LEAST_FITTED_SCALE * width}px, 100%, ${1.3 * width}px) * ${zoom})`);
  }

  function draw({ svg: markup }: Picture) {
    // The library has escaped every label. The page's own styles replace its white sheet, for the dark theme.
    const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    for (const part of svg.querySelectorAll(":scope > style, :scope > rect")) part.remove();
    fill(canvas, svg);
    for (const [index, box] of boxes().entries()) {
      const pick = () => picture && page.pick(picture.ranges[index] ?? [0, 0], name, picture.root + index);
      Object.assign(box, { tabIndex: 0, role: "button", onclick: pick });
      box.onkeydown = ({ key }) => (key === "Enter" ? pick() : undefined);
    }
    scale(1);
  }

  async function follow({ range, value }: Focus) {
    const answer = await page.analyser.ask(topic, page.file(), "picture", ...range);
    if (!answer) return;
    if ("refusal" in answer) {
      picture = undefined;
      fill(canvas, element("p.refusal", ...prose(answer.refusal)));
      return;
    }
    if (answer.svg !== picture?.svg) draw(answer);
    picture = answer;
    const lit = tightest(answer.ranges.length, (index) => answer.ranges[index] ?? [0, 0], range);
    for (const [index, box] of boxes().entries()) box.classList.toggle("lit", lit.includes(index));
    fill(caption, value ? element("span.value", value) : "Around the cursor. The compiler added the dashed nodes.");
    centre(boxes()[lit[0] ?? 0]);
  }

  function centre(box?: SVGGElement) {
    const [inner, outer] = [box?.getBoundingClientRect(), canvas.getBoundingClientRect()];
    if (!inner) return;
    const isShown =
      inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
    const left = inner.left - outer.left - (outer.width - inner.width) / 2;
    if (!isShown) canvas.scrollBy({ left, top: inner.top - outer.top - (outer.height - inner.height) / 2 });
  }

  const tools = element(
    "footer",
    caption,
    button("quiet", "−", () => scale(0.8), "Zoom out"),
    button("quiet", "+", () => scale(1.25), "Zoom in"),
  );
  return { element: element("div.picture", canvas, tools), refresh: async () => {}, follow };
};
