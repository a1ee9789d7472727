/** Gets the compiled module, and then answers questions about a file. */

import initialize, { gallery, Session } from "../generated/firlens.js";
import type { File, Question, Reply } from "./protocol";

let ready: Promise<unknown>;
let last: { file: File; session: Session } | undefined;

function answer({ file, method, values }: Question): string {
  if (method === "gallery") return gallery();
  if (last?.file.name !== file.name || last.file.code !== file.code) {
    last?.session.free();
    last = { file, session: new Session(file.name, file.code) };
  }
  return Reflect.apply(last.session[method], last.session, values);
}

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Question>) => {
  if (data instanceof WebAssembly.Module) {
    ready = initialize({ module_or_path: data });
    return;
  }
  try {
    await ready;
    self.postMessage({ json: answer(data as Question) } satisfies Reply);
  } catch (error) {
    const crash =
      error instanceof RangeError
        ? "This code nests too deeply for the browser. The command line can take more."
        : `firlens failed on this code, which is a bug in firlens: ${error}`;
    self.postMessage({ crash } satisfies Reply);
  }
};
