import { expect, test } from 'vitest';
import { native, visit } from './visit';

const slow = new Set(['liars-dice', 'oshi-zumo', 'peg-solitaire', 'pig']);

test('each quick example gives the JSON of the native program', { timeout: 300_000 }, async () => {
  const user = await visit();
  await user.tab('JSON');
  const { examples } = JSON.parse(native(['examples', '--json']));
  expect(examples.length).toBeGreaterThan(50);
  for (const { name } of examples.filter((example: { name: string }) => !slow.has(example.name))) {
    const expected = native(['solve', name, '--json']);
    await user.page.evaluate((hash) => (location.hash = hash), `#example=${name}`);
    await expect.poll(() => user.field('Examples and drafts').inputValue()).toBe(name);
    await user.button('Solve').click();
    // Another processor may round the last digits of a bounded value otherwise.
    const bounded = expected.includes('"error_bound"') && /"value": \["-?[\d.]{1,10}/.exec(expected);
    await user.answers(bounded ? bounded[0] : expected.slice(0, 50_000));
  }
});

test('the command line that is shown gives the same answer', async () => {
  const user = await visit();
  await user.tab('JSON');
  for (const kind of ['Take-away', 'Blackjack', 'Roulette']) {
    await user.tab(kind);
    const names = await user.page
      .locator('.picker option')
      .evaluateAll((all) => all.map((one) => one.getAttribute('value')));
    for (const name of names) {
      await user.pick(name ?? '');
      await user.button('Solve').click();
      const line = await user.page.locator('.question .copyable pre').first().textContent();
      const words = line?.replaceAll("'", '').split(' ').slice(1) ?? [];
      await user.answers(native([...words, '--json']));
    }
  }
});

test('rules: parameters, sweeps, options, counts and the table', async () => {
  const user = await visit();
  await user.answers('Min wins, in 6 moves');
  await user.field(/^n\s*=/).fill('13');
  await user.answers('Max wins');
  await user.page.getByText('More options').click();
  await user.field(/--after/).fill('take(2)');
  await user.answers('Min wins');
  await user.sees('.question .copyable', 'ww.solve("pim", params={"n": 13}, after="take(2)")');
  await user.field(/--after/).fill('');
  await user.field(/^n\s*=/).fill('1..8');
  await user.answers('8 games');
  await user.page.locator('.frame svg').waitFor();

  await user.pick('pim-colours');
  await user.tab('Table');
  await user.answers('Rows 1 to 100');
  await user.button('Later rows').click();
  await user.answers('Rows 101 to 200');
  expect(await user.page.locator('.result tbody tr').count()).toBe(100);
  await user.tab('Answer');
  await user.field(/^Ask/).selectOption('stats');
  await user.answers('4,386');
});

test('the editor underlines an error, indents and completes', async () => {
  const user = await visit();
  await user.write('state stones: 0..3 = 3\nmove take if stnes > 0:');
  await user.page.keyboard.press('Enter');
  await user.page.keyboard.type('sto');
  await user.sees('.cm-tooltip-autocomplete', 'stones');
  await user.page.keyboard.type('nes -= 1');
  expect(await user.source()).toContain(':\n    stones -= 1');
  await user.sees('.cm-lintRange-error', /^stnes$/);
  await user.sees('.problem', /did you mean 'stones'/);
  await user.page.keyboard.press('Escape');
  await user.page.keyboard.press('Tab');
  await expect.poll(() => user.page.locator('.cm-focused').count()).toBe(0);
});

test('with solving as you type off, the answer is dimmed until it is asked for', async () => {
  const user = await visit();
  await user.answers('Min wins');
  await user.field('Solve as I type').uncheck();
  await user.field(/^n\s*=/).fill('5');
  await user.sees('.view', 'The question has changed');
  await user.sees('.stale', 'Min wins');
  await user.page.keyboard.press('Control+Enter');
  await user.answers('Max wins');
});

test('a tree is drawn as it is typed, and its symbols get fields', async () => {
  const user = await visit('#example=coupon');
  await user.answers('(9y - x)/19');
  await user.field(/^x\s*=/).fill('19');
  await user.field(/^y\s*=/).fill('0');
  await user.answers('-1');
  await user.write('players Ann\nAnn\n  stay: 1\n  wander: 2\n');
  await user.sees('.frame svg', 'wander');
  const width = async () => (await user.page.locator('.frame svg').boundingBox())?.width ?? 0;
  const before = await width();
  await user.button('Zoom in').click();
  await expect.poll(width).toBeGreaterThan(before * 1.3);
});

test('the matrix grid is edited by keys, marks best replies and undoes', async () => {
  const user = await visit('#example=rock-paper-scissors');
  await user.sees('.share', /^(1\/3 ){5}1\/3$/);
  await user.field('rock against scissors').fill('2');
  await user.page.keyboard.press('ArrowDown');
  await user.page.keyboard.press('ArrowDown');
  await user.page.keyboard.press('ArrowLeft');
  await user.page.keyboard.press('ArrowLeft');
  await user.page.keyboard.type('-2');
  expect(await user.field('scissors against rock').inputValue()).toBe('-2');
  await user.sees('.share', /^1\/4 1\/2 1\/4 1\/4 1\/2 1\/4$/);
  expect(
    await user.page.locator('.payoff.best0 input').evaluateAll((all) => all.map((one) => one.ariaLabel)),
  ).toEqual(['rock against scissors', 'paper against rock', 'scissors against paper']);
  await user.button('Add a row').click();
  await user.answers('4 × 3');
  await user.button('Remove column 1').click();
  await user.answers('4 × 2');
  await user.button('Undo').click();
  await user.button('Undo').click();
  await user.answers('3 × 3');
  await user.field('rock against rock').fill('x!');
  await user.sees('.problem', 'x!');
  expect(await user.field('rock against scissors').inputValue()).toBe('2');
});

test('a paste fills the grid, an unclear comma offers its readings, and a large table is text', async () => {
  const user = await visit('#example=battle-of-the-sexes', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  async function paste(text: string) {
    await user.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await user.page.locator('.payoff input').first().click();
    await user.page.keyboard.press('Control+v');
  }
  await paste('\tone\ttwo\r\none\t2\t-3\r\ntwo\t-3\t4\r\n');
  await user.answers('-1/12');
  await paste('1,000\t2,500\n3,250\t4,500\n');
  await user.button('Use comma: thousands').click();
  await user.answers('The value is 3250');
  await paste(Array.from({ length: 31 }, (_, row) => `${row}\t${row + 1}`).join('\n'));
  await user.answers('31 × 2');
  expect(await user.source()).toContain('30\t31');
});

test('take-away games have a strip of wins and losses', async () => {
  const user = await visit('#example=take-1-5-8');
  await user.answers('take 5, leaving 995');
  await user.sees('.strip li.loss', /^1 is a loss 3 is a loss 5 is a loss 7 is a loss 14 /);
  await user.field(/misère/).uncheck();
  await user.sees('.strip li.loss', /^0 is a loss 2 /);
});

test('blackjack by cards, by counts and from the chart', async () => {
  const user = await visit('#example=sixteen');
  await user.button('Take back 6').click();
  await user.sees('.view', 'at least two cards');
  await user.button('Add 7 to your hand').click();
  await user.field(/^The shoe/).selectOption('counted');
  for (const rank of ['A', '2', '3', '4', '5', '7', '9', '10']) await user.field(rank).fill('');
  await user.field('6').fill('3');
  await user.answers('stand, worth $2');

  await user.pick('basic-strategy');
  await user.button('Solve').click();
  await user.answers('0.4029%');
  await user.button('soft 18 against 9: H').click();
  await user.answers(/A,7 \(soft 18\).*The best move is hit/);
  await user.button('Insurance').click();
  await user.answers('Decline');
});

test('roulette bets are clicked on the layout', async () => {
  const user = await visit('#example=black-with-coupon');
  await user.answers('(9y - x)/19');
  await user.button('Corner').click();
  await user.button('36').click();
  await user.sees('.layout [aria-pressed=true]', /^32 33 35 36$/);
  await user.button('Split').click();
  await user.button('17').click();
  await user.button('20').click();
  await user.answers('17 to 1');
});

test('a menu chooses the concept, for a matrix and for coalitions', async () => {
  const user = await visit('#example=chicken');
  await user.field(/^Solution/).selectOption('correlated');
  await user.answers(/correlated equilibrium.*5\.25 to Row/);
  await user.tab('Coalitions');
  await user.pick('talmud');
  await user.field(/^Solution/).selectOption('nucleolus');
  await user.answers(/nucleolus.*50.*75.*75/);
});
