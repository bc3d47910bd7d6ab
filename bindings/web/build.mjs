// Joins the interface, the worker and the compiled solver into one HTML file.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const here = import.meta.dirname;
const output = resolve(here, '../../build-web');
const mostBytes = 4_000_000;

/** @param {string} path */
const read = (path) => readFileSync(resolve(here, path), 'utf8');

/** @param {string} entry @param {import('esbuild').BuildOptions} options */
async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ['chrome112', 'firefox117', 'safari17'],
    legalComments: 'none',
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}

if (!existsSync(`${output}/core/core.wasm`)) {
  console.error('The solver is not compiled yet: run scripts/web, which then calls this.');
  process.exit(1);
}

const worker = await bundle('src/core/worker.ts', {
  alias: { 'compiled-solver': `${output}/core/core.js` },
  define: { 'import.meta.url': 'self.location.href' },
});
const script = await bundle('src/main.tsx', { define: { WORKER_SOURCE: JSON.stringify(worker) } });

/**
 * As src/core/packed.ts reads it.
 * @param {string} path
 */
function packed(path) {
  const bytes = gzipSync(readFileSync(path), { level: 9 });
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const digits = Buffer.alloc((padded.length / 4) * 5).map(
    (_, at) => 40 + (Math.floor(padded.readUInt32BE(Math.floor(at / 5) * 4) / 85 ** (4 - (at % 5))) % 85),
  );
  return `${padded.length - bytes.length}${String(digits).replaceAll('<', '~')}`;
}

/** @type {Record<string, string>} */
const parts = {
  hash: createHash('sha256').update(script).digest('base64'),
  style: await bundle('src/styles/all.css'),
  notices: packed(`${output}/notices.json`),
  solver: packed(`${output}/core/core.wasm`),
  script,
};
const page = read('src/page.template').replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? '');
writeFileSync(`${output}/whowins.html`, page);

const bytes = Buffer.byteLength(page);
console.log(`build-web/whowins.html: ${(bytes / 1e6).toFixed(2)} MB`);
if (bytes > mostBytes) {
  console.error(`That is more than the ${mostBytes / 1e6} MB that the page may have.`);
  process.exit(1);
}
