import { signal } from '@preact/signals';
import { unpack } from './packed';
import type { Asks, FromWorker, Problem, Progress, Request, ToWorker } from './protocol';

/** WebAssembly never gives memory back, so a worker that has grown past this is not used again. */
const mostIdleHeap = 256 << 20;

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export class Stopped extends Error {}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return { code: 'internal', message: String(error), hint: 'this is a fault in whowins; please report it' };
}

const compile = async (): Promise<WebAssembly.Module> =>
  WebAssembly.compile(await unpack('solver').arrayBuffer());

let compiled: Promise<WebAssembly.Module> | undefined;
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));

function crashed(reason: string): Refusal {
  const hint = 'it may have run out of memory or stack; your text is unchanged, so try a smaller game';
  return new Refusal({ code: 'limit', message: `the solver stopped unexpectedly (${reason})`, hint });
}

/** A worker, which answers in the order that it is asked. After `stop`, the next question starts another. */
export class Engine {
  readonly isBusy = signal(false);
  readonly progress = signal<Progress | undefined>(undefined);
  readonly note = signal('');
  /** Whatever its user likes, to say what the worker has kept. It is forgotten with the worker. */
  holds: object | undefined;

  private worker: Promise<Worker> | undefined;
  private waiting: { resolve: (json: string) => void; reject: (error: Error) => void }[] = [];
  private heap = 0;

  async ask<Ask extends keyof Asks>(ask: Ask, details: Asks[Ask][0]): Promise<Asks[Ask][1]> {
    if (ask === 'run' || ask === 'save') this.holds = undefined;
    if (ask === 'run' && this.heap > mostIdleHeap && !this.isBusy.peek()) this.stop();
    const { content, ...rest }: Partial<Request> & object = { content: undefined, ...details };
    const reply = JSON.parse(await this.send({ json: JSON.stringify({ ask, ...rest }), content }));
    if ('error' in reply) throw new Refusal(reply.error);
    return reply;
  }

  /** Ends the worker, since a busy one reads no messages. Every open question fails with `reason`. */
  stop(reason: Error = new Stopped()): void {
    void this.worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.worker = this.holds = undefined;
    this.heap = 0;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
    this.showWork();
  }

  /** Stops only if there is work to stop, and so keeps an idle worker with what it holds. */
  interrupt(): void {
    if (this.waiting.length > 0) this.stop();
  }

  private send(message: ToWorker): Promise<string> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.isBusy.value = true;
      this.worker ??= this.startWorker();
      this.worker.then(
        (worker) => worker.postMessage(message, []),
        (error: Error) => this.stop(error),
      );
    });
  }

  private startWorker(): Promise<Worker> {
    compiled ??= compile();
    const worker = new Worker(workerAddress);
    const started = compiled.then((module) => {
      worker.postMessage({ module } satisfies ToWorker, []);
      return worker;
    });
    // A worker that was stopped may still have messages on their way.
    worker.addEventListener('message', ({ data }) => this.worker === started && this.hear(data));
    worker.addEventListener('error', ({ message }) => this.worker === started && this.stop(crashed(message)));
    return started;
  }

  private hear(message: FromWorker): void {
    if ('crash' in message) return this.stop(crashed(message.crash));
    if ('progress' in message) {
      const news: Progress | { note: string } = JSON.parse(message.progress);
      if ('note' in news) this.note.value = news.note;
      else this.progress.value = news;
      return;
    }
    this.heap = message.heap;
    this.waiting.shift()?.resolve(message.reply);
    this.showWork();
  }

  private showWork(): void {
    this.isBusy.value = this.waiting.length > 0;
    this.progress.value = undefined;
    this.note.value = '';
  }
}

/** Solves the question, and keeps its solution. */
export const solver = new Engine();
/** Reads and converts files, so that the form keeps up while the solver is busy. */
export const reader = new Engine();
/** Keeps the game in play. */
export const opponent = new Engine();
