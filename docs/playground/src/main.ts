import { setUpAppearance } from "./appearance";
import { notify } from "./dom";
import { setUpGallery } from "./gallery";
import { decode, LinkError } from "./link";
import { Playground } from "./playground";
import type { Example } from "./protocol";

const FOUNDING_EXAMPLE = "else-if-postfix";

async function start() {
  setUpAppearance();
  const playground = new Playground(await WebAssembly.compileStreaming(fetch("firlens_bg.wasm")));
  const examples = await playground.analyser.ask("gallery", playground.file(), "gallery");
  if (!Array.isArray(examples)) throw new Error(examples?.refusal);

  const openExample = (example: Example | undefined, isQuiz: boolean) => {
    const file = { name: "Main.kt", code: example?.code ?? "" };
    playground.open({ file, panes: [], input: "", isQuiz });
  };
  /** A link that cannot be opened leaves the page as it is. */
  const openLink = async () => {
    try {
      playground.open(await decode(location.hash));
      notify();
      return true;
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      notify(error.message);
      return false;
    }
  };

  setUpGallery(examples, openExample);
  window.onhashchange = () => location.hash && openLink();
  const founding = examples.find((it) => it.name === FOUNDING_EXAMPLE);
  if (!location.hash || !(await openLink())) openExample(founding, false);
}

start().catch((error) => notify(`The playground could not start: ${error}`));
