// Runs the solver away from the page's own thread. The first message is the compiled module.
import start, { type Solver } from 'compiled-solver';
import type { FromWorker, ToWorker } from './protocol';

const post: (message: FromWorker) => void = self.postMessage.bind(self);
const encoder = new TextEncoder();
let started: Promise<Solver> | undefined;

function instantiate(module: WebAssembly.Module): Promise<Solver> {
  return new Promise((resolve, reject) => {
    start({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
      onProgress: (progress) => post({ progress }),
    }).then(resolve, reject);
  });
}

function answer(solver: Solver, json: string, content: string | Uint8Array = ''): string {
  const head = encoder.encode(`${json}\0`);
  const body = typeof content === 'string' ? encoder.encode(content) : content;
  const address = Number(solver._whowins_inbox(head.length + body.length));
  solver.HEAPU8.set(head, address);
  solver.HEAPU8.set(body, address + head.length);
  return solver.UTF8ToString(Number(solver._whowins_answer()));
}

self.addEventListener('message', async ({ data }: MessageEvent<ToWorker>) => {
  if ('module' in data) {
    started = instantiate(data.module);
    return;
  }
  try {
    const solver = await started;
    if (solver) post({ reply: answer(solver, data.json, data.content), heap: solver.HEAPU8.length });
  } catch (error) {
    post({ crash: String(error) });
  }
});
