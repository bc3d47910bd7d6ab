/** The bundled text of worker.ts, which build.mjs fills in. */
declare const WORKER_SOURCE: string;

/** What Emscripten makes of ../../core/exports.cpp. */
declare module 'compiled-solver' {
  export interface Solver {
    HEAPU8: Uint8Array;
    UTF8ToString(address: number): string;
    _whowins_inbox(bytes: number): number | bigint;
    _whowins_answer(): number | bigint;
  }
  export default function start(hooks: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
    onProgress(json: string): void;
  }): Promise<Solver>;
}
