/** The library in a worker, which is replaced if it crashes or takes too long. */

import type { File, Methods, Question, Refusal, Reply } from "./protocol";

const TIME_LIMIT_SECONDS = 20;
/** How long a question that nobody waits for may hold up the next. */
const PATIENCE_MS = 1000;

interface Job {
  topic: string;
  question: Question;
  settle(answer: unknown): void;
}

export class Engine {
  private worker: Worker;
  private waiting: Job[] = [];
  private current?: Job & { isStale?: boolean };
  private timer = 0;

  constructor(
    private module: WebAssembly.Module,
    private onChange: () => void,
  ) {
    this.worker = this.spawn();
  }

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  /** A later question on the same topic supersedes this one, which then resolves to `undefined`. */
  ask<M extends keyof Methods>(
    topic: string,
    file: File,
    method: M,
    ...values: Parameters<Methods[M]>
  ): Promise<ReturnType<Methods[M]> | Refusal | undefined> {
    this.cancel(topic);
    return new Promise((settle) => {
      this.waiting.push({ topic, question: { file, method, values }, settle: settle as Job["settle"] });
      if (!this.current) this.next();
    });
  }

  cancel(topic: string) {
    for (const job of [this.current, ...this.waiting]) if (job?.topic === topic) job.settle(undefined);
    this.waiting = this.waiting.filter((job) => job.topic !== topic);
    if (this.current?.topic === topic && !this.current.isStale) {
      this.current.isStale = true;
      this.giveUpAfter(PATIENCE_MS);
    }
  }

  private spawn(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage(this.module);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.finish(data);
    worker.onerror = () => this.current && this.finish({ crash: "The page's worker could not be started." });
    return worker;
  }

  private next() {
    clearTimeout(this.timer);
    this.current = this.waiting.shift();
    if (this.current) {
      this.worker.postMessage(this.current.question);
      this.giveUpAfter(TIME_LIMIT_SECONDS * 1000);
    }
    this.onChange();
  }

  private giveUpAfter(milliseconds: number) {
    clearTimeout(this.timer);
    const crash = `Stopped after ${TIME_LIMIT_SECONDS} seconds.`;
    this.timer = window.setTimeout(() => this.finish({ crash }), milliseconds);
  }

  private finish(reply: Reply) {
    if ("crash" in reply) {
      this.worker.onmessage = null;
      this.worker.terminate();
      this.worker = this.spawn();
    }
    const job = this.current;
    if (!job?.isStale) job?.settle("crash" in reply ? { refusal: reply.crash } : JSON.parse(reply.json));
    this.next();
  }
}
