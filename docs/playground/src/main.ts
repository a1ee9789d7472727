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
  const founding = examples.find((it) => it.name === FOUNDING_EXAMPLE);
  /** A link that cannot be opened leaves the source as it is. */
  const openLink = async () => {
    try {
      playground.open(await decode(location.hash));
      notify();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      if (!playground.editor.code) openExample(founding, false);
      playground.keepAddress();
      notify(error.message);
    }
  };

  setUpGallery(examples, openExample);
  window.onhashchange = () => location.hash && openLink();
  if (location.hash) await openLink();
  else openExample(founding, false);
}

start().catch((error) => notify(`The playground could not start: ${error}`));
