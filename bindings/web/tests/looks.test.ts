import axe from 'axe-core';
import { expect, test } from 'vitest';
import { type Visit, visit } from './visit';

async function faultsIn({ page }: Visit): Promise<string[]> {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    return document.documentElement.scrollWidth > innerWidth ? [...faults, 'scrolls sideways'] : faults;
  });
}

test.each([
  { width: 1280, colorScheme: 'light' },
  { width: 360, colorScheme: 'dark' },
] as const)('every tab passes axe and fits $width px, $colorScheme', async ({ width, colorScheme }) => {
  const user = await visit('', { viewport: { width, height: 800 }, colorScheme });
  for (const kind of await user.page.locator('.kinds button').allTextContents()) {
    await user.tab(kind);
    await user.answers(/\w/);
    expect(await faultsIn(user), `in ${kind}`).toEqual([]);
  }
  await user.tab('Rules');
  await user.pick('tic-tac-toe');
  const views = {
    Working: '.result h2',
    Picture: '.frame svg',
    Table: '.result td',
    Play: '.board',
    JSON: '.result pre',
  };
  for (const [view, shown] of Object.entries(views)) {
    await user.tab(view);
    await user.page.locator(shown).first().waitFor();
    expect(await faultsIn(user), `in ${view}`).toEqual([]);
  }
});

test('a game can be played by the keyboard alone', async () => {
  const user = await visit('#example=tic-tac-toe');
  await user.page.getByRole('tab', { name: 'Answer' }).focus();
  for (const key of ['ArrowLeft', 'ArrowLeft']) await user.page.keyboard.press(key);
  await user.sees('.news', 'Your move');
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await user.page.keyboard.press(key);
  await user.sees('.news', 'X plays mark(0)');
});

test('the About panel has the notices that the licences ask for', async () => {
  const user = await visit();
  await user.button('About').click();
  for (const words of [
    /GNU LESSER GENERAL PUBLIC/i,
    /GNU GENERAL PUBLIC/i,
    /Eclipse Public License/i,
    /preact/,
  ])
    await user.sees('.licence', words);
});

test('printing leaves the question and the answer, without the controls', async () => {
  const user = await visit('', { colorScheme: 'dark' });
  await user.answers('Min wins');
  await user.page.emulateMedia({ media: 'print' });
  expect(await user.page.locator('button:visible').count()).toBe(0);
  expect(await user.page.locator('.verdict').evaluate((shown) => getComputedStyle(shown).color)).toBe(
    'rgb(31, 35, 40)',
  );
});
