/** The view as a URL fragment. docs/playground.md has the format, which every later release must still open. */

import type { File, Range } from "./protocol";

const VERSION = "1";
const MAX_BYTES = 256 * 1024;
const TOO_LARGE = `more than ${MAX_BYTES / 1024} KiB of text, which is the limit for a link`;
const DAMAGED = "This link is damaged. It may have been cut short when it was copied.";

export interface View {
  file: File;
  panes: string[];
  selection?: Range;
  input: string;
  /** Counted from 1. */
  step?: number;
  isQuiz: boolean;
}

/** Its message is for the user. */
export class LinkError extends Error {}

export async function encode(view: View): Promise<string> {
  const fields = [
    ["v", VERSION],
    ["file", view.file.name],
    ["panes", view.panes.join(",")],
    ["at", view.selection?.join("-")],
    ["step", view.step],
    ["guess", view.isQuiz && "1"],
    ["input", view.input && (await pack(view.input))],
    ["code", await pack(view.file.code)],
  ];
  return `#${fields.flatMap(([key, value]) => (value ? [`${key}=${value}`] : [])).join("&")}`;
}

export async function decode(fragment: string): Promise<View> {
  const fields = new URLSearchParams(fragment.slice(1));
  const [version, code, input] = [fields.get("v"), fields.get("code"), fields.get("input")];
  if (Number(version) > Number(VERSION)) throw new LinkError("This link needs a newer release of the playground.");
  if (version !== VERSION || !code) throw new LinkError(DAMAGED);
  const at = fields.get("at")?.match(/^(\d+)-(\d+)$/);
  return {
    file: { name: fields.get("file") === "Main.kts" ? "Main.kts" : "Main.kt", code: await unpack(code) },
    panes: fields.get("panes")?.split(",") ?? [],
    selection: at ? [Number(at[1]), Number(at[2])] : undefined,
    input: input ? await unpack(input) : "",
    step: Number(fields.get("step")?.match(/^\d+$/)?.[0]) || undefined,
    isQuiz: fields.get("guess") === "1",
  };
}

async function pack(text: string): Promise<string> {
  const blob = new Blob([text]);
  if (blob.size > MAX_BYTES) throw new LinkError(`This program is ${TOO_LARGE}.`);
  const packed = await new Response(blob.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(text: string): Promise<string> {
  const [chunks, tooLarge] = [[] as BlobPart[], new LinkError(`This link expands to ${TOO_LARGE}.`)];
  let size = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>) => {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge;
    chunks.push(chunk);
  };
  try {
    const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    // Small pieces, because the browser inflates each one whole before any of it can be counted.
    const pieces = new ReadableStream<BufferSource>({
      start(stream) {
        for (let at = 0; at < packed.length; at += 1024) stream.enqueue(packed.subarray(at, at + 1024));
        stream.close();
      },
    });
    await pieces.pipeThrough(new DecompressionStream("deflate")).pipeTo(new WritableStream({ write }));
  } catch {
    throw size > MAX_BYTES ? tooLarge : new LinkError(DAMAGED);
  }
  return new Blob(chunks).text();
}
