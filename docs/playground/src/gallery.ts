/** The rules' examples, by the stage at which each surprise arises. */

import { button, byId, element, fill, prose } from "./dom";
import type { Example } from "./protocol";

export function setUpGallery(examples: Example[], open: (example: Example, isQuiz: boolean) => void) {
  const dialog = byId<HTMLDialogElement>("gallery");
  const card = (example: Example) =>
    fill(
      button("example", "", () => {
        dialog.close();
        open(example, byId<HTMLInputElement>("guess-first").checked);
      }),
      element("strong", example.name.replaceAll("-", " ")),
      element("span.spoiler", ...prose(example.summary)),
    );
  const section = (family: string) =>
    element(
      "section",
      element("h3", family),
      element("div.cards", ...examples.filter((it) => it.family === family).map(card)),
    );
  fill(byId("examples"), ...[...new Set(examples.map((it) => it.family))].map(section));
  byId("open-gallery").onclick = () => dialog.showModal();
  byId("close-gallery").onclick = () => dialog.close();
}
