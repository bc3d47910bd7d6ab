import { readFileSync, writeFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { address, native, root, visit } from './visit';

const ownGame = 'state left: 0..7 = 7\nmove take(k in 1..2) if k <= left: left -= k\nstuck: lose';
const linkTo = (data: unknown): string => `#1.${deflateRawSync(JSON.stringify(data)).toString('base64url')}`;

test('a draft outlives a reload, an example, a link and a deletion that is undone', async () => {
  const user = await visit();
  await user.write(ownGame);
  await user.page.reload();
  await expect.poll(user.source).toBe(ownGame);
  const draft = await user.field('Examples and drafts').inputValue();
  await user.pick('chomp');
  await user.write('# another');
  await user.page.goto(address + linkTo({ tab: 'rules', text: '# from a link' }));
  await expect.poll(user.source).toBe('# from a link');
  await user.pick(draft);
  await expect.poll(user.source).toBe(ownGame);
  await user.button('Delete this draft').click();
  await user.button('Undo').click();
  await expect.poll(user.source).toBe(ownGame);
  expect(await user.page.locator('optgroup[label="Your drafts"] option').count()).toBe(3);
});

test('two windows that edit one draft keep both versions', async () => {
  const user = await visit();
  await user.write('# first');
  const other = await user.page.context().newPage();
  await other.goto(address);
  await other.locator('.cm-content').fill('# second');
  await user.page.bringToFront();
  await user.write('# third');
  const stored = () => user.page.evaluate(() => JSON.stringify(localStorage));
  await expect.poll(stored).toMatch(/# second/);
  await expect.poll(stored).toMatch(/# third/);
});

test('a shared link opens the same question elsewhere', async () => {
  const user = await visit();
  await user.field(/^n\s*=/).fill('21');
  await user.button('Share').click();
  const link = await user.page.getByRole('dialog').locator('pre').textContent();
  const friend = await visit(new URL(link ?? '').hash);
  await friend.answers('pim (n=21)');
});

test('a bad link is explained, and costs nothing', async () => {
  const user = await visit();
  await user.write(ownGame);
  const links = {
    [linkTo({ tab: 'rules', text: ownGame }).slice(0, -9)]: 'damaged',
    [linkTo({ tab: 'rules', text: 5 })]: 'damaged',
    [linkTo({ tab: 'rules', text: ' '.repeat(5e6) })]: 'damaged',
    '#2.abc': 'later version',
    '#example=chess': 'not in this page',
  };
  for (const [hash, message] of Object.entries(links)) {
    await user.page.goto(address + hash);
    await user.sees('.notice', message);
    await user.button('Dismiss').click();
  }
  expect(await user.source()).toBe(ownGame);
});

test('long work waits to be asked, shows progress, and stops at once', async () => {
  const user = await visit('#example=connect-four');
  await user.field(/^columns/).fill('6');
  await user.field(/^rows/).fill('5');
  await user.button('Solve it').click();
  await user.sees('.work', /MiB/);
  await user.button('Stop').click();
  await user.page.getByText('Stopped.').waitFor({ timeout: 1500 });
  await user.field(/^columns/).fill('3');
  await user.field(/^rows/).fill('3');
  await user.answers('columns=3, rows=3');
});

test('files are opened in any encoding, dropped, or refused with the reason', async () => {
  const user = await visit();
  await user.open('café.txt', Buffer.from('\ufeff\tthé\tcafé\r\nthé\t2\t-3\r\ncafé\t-3\t4\r\n', 'utf16le'));
  await user.answers(/café.*-1\/12/);
  await user.open('book.xlsx', 'PK\x03\x04 and then it was cut short');
  await user.sees('.notice', 'book.xlsx could not be opened');
  const dataTransfer = await user.page.evaluateHandle((text) => {
    const carried = new DataTransfer();
    carried.items.add(new File([text], 'dropped.game'));
    return carried;
  }, ownGame);
  await user.page.dispatchEvent('main', 'drop', { dataTransfer });
  await user.answers('dropped: First and Second');
});

test('downloads are what the program writes, and they open again', async () => {
  const user = await visit('#example=entry');
  await user.answers('Entrant');
  expect(await user.download(/^As it is written/)).toBe(native(['examples', 'entry']));
  expect(await user.download(/^JSON/)).toBe(native(['solve', 'entry', '--json']));
  const gambit = await user.download(/^Gambit tree/);
  expect(await user.download(/^Picture/)).toMatch(/^<svg.*stay out/s);
  expect(await user.download(/^LaTeX/)).toContain('\\begin{document}');
  await user.open('again.efg', gambit);
  await user.answers(/again.*Entrant gets 3/);

  const copy = `${root}/build-web/downloaded.html`;
  writeFileSync(copy, await user.download(/^whowins/));
  expect(readFileSync(copy, 'utf8')).not.toContain('again.efg');
  await user.page.goto(`file://${copy}#example=pim`);
  await user.answers('Min wins');
});

test('a saved solution is the program’s, and answers until the game is changed', async () => {
  const path = `${root}/build-web/pim.solution`;
  native(['solve', 'pim', '--save', path]);
  const user = await visit('#example=pim');
  await user.answers('Min wins');
  expect(await user.download(/^Saved solution/, 'hex')).toBe(readFileSync(path, 'hex'));

  native(['solve', 'pim', 'n=13', '--save', path]);
  await user.open('thirteen.solution', readFileSync(path));
  await user.answers(/n=13.*Max wins.*from a saved solution/s);
  await user.page.locator('.parameters input').fill('16');
  await user.answers(/n=16.*Min wins/s);
  await user.open('cut.solution', readFileSync(path).subarray(0, 200));
  await user.sees('.notice', 'damaged');
});

test('a link of version 1 opens whole', async () => {
  const user = await visit(readFileSync(`${root}/tests/saved/link-1.txt`, 'utf8').trim());
  // Nine are left, and a multiple of three is lost for the mover.
  await user.answers(/n=10.*take\(1\).*First wins/s);
});

test('names stay text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const user = await visit();
  await user.open(
    'names.efg',
    `EFG 2 R "" { "${name}" "B" }\np "" 1 1 "" { "${name}" "b" } 0\nt "" 1 "" { 1 0 }\nt "" 2 "" { 0 1 }\n`,
  );
  for (const view of ['Answer', 'Working', 'Picture', 'Table', 'Play', 'JSON']) {
    await user.tab(view);
    await user.sees('.view', '<img src=x');
    expect(await user.page.locator('img').count()).toBe(0);
  }
});
