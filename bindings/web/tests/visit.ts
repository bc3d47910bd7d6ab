// Opens the built file from disk, offline, and fails any test in which it logs an error or asks the network.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export const root = resolve(import.meta.dirname, '../../..');
export const address = pathToFileURL(`${root}/build-web/whowins.html`).href;
const program = process.env.WHOWINS ?? `${root}/build/whowins`;

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
});
afterAll(() => browser.close());

/** What the native program prints. Throws if it fails, or takes more than `timeout` milliseconds. */
export const native = (words: string[], timeout = 30_000): string =>
  execFileSync(program, words, { encoding: 'utf8', timeout, stdio: 'pipe', maxBuffer: 1 << 28 });

export class Visit {
  constructor(readonly page: Page) {}

  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  field = (name: string | RegExp) => this.page.getByLabel(name, { exact: true });
  tab = (name: string) => this.page.getByRole('tab', { name, exact: true }).click();
  pick = (name: string) => this.field('Examples and drafts').selectOption(name);
  source = async () => (await this.page.locator('.cm-line').allTextContents()).join('\n');

  /** Waits until the element says this. The page's minus signs count as hyphens. */
  async sees(selector: string, words: string | RegExp): Promise<void> {
    const said = async () =>
      (await this.page.locator(selector).allTextContents()).join(' ').replaceAll('−', '-');
    await expect.poll(said).toMatch(words);
  }

  /** The same for the answer, once it is up to date. */
  answers = (words: string | RegExp) => this.sees('.result:not(.stale)', words);

  async write(text: string): Promise<void> {
    await this.page.locator('.cm-content').click();
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.insertText(text);
  }

  open = (name: string, content: string | Buffer) =>
    this.page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });

  async download(offer: RegExp, encoding: BufferEncoding = 'utf8'): Promise<string> {
    await this.button('Download').click();
    const [file] = await Promise.all([
      this.page.waitForEvent('download'),
      this.page.getByRole('dialog').getByRole('button', { name: offer }).click(),
    ]);
    return readFileSync(await file.path(), encoding);
  }
}

export async function visit(hash = '', options: BrowserContextOptions = {}): Promise<Visit> {
  const context = await browser.newContext({ offline: true, reducedMotion: 'reduce', ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(20_000);
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address + hash);
  await page.getByRole('tab', { name: 'Rules' }).waitFor();
  return new Visit(page);
}
