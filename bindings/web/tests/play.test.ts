import { expect, test } from 'vitest';
import { type Visit, visit } from './visit';

async function sitAt(example: string): Promise<Visit> {
  const user = await visit(`#example=${example}`);
  await user.tab('Play');
  await user.sees('.news', 'Your move');
  return user;
}

const pieces = (user: Visit) => user.page.locator('.board .mark, .board .disc').count();

test('tic-tac-toe is played on its squares, with values, a hint, undo and the mistakes', async () => {
  const user = await sitAt('tic-tac-toe');
  await user.field('Show values').check();
  await user.sees('.board .worth', /^(draws ){8}draws$/);
  await user.button(/^board 1: empty/).click();
  await user.sees('.news', 'O plays mark(0)');
  await user.button(/^board 7: empty.*loses in/).click();
  await expect.poll(() => pieces(user)).toBe(4);
  await user.button('Undo').click();
  await expect.poll(() => pieces(user)).toBe(2);
  await user.button('Hint').click();
  await user.sees('.hint', /^Play mark\(\d\)/);
  await user.button(/^board 7: empty/).click();
  await user.button(/^board 6: empty/).click();
  await user.sees('.news', 'O wins');
  await user.sees('.review', 'Your move 2, mark(7)');
  await user.button('Restart').click();
  await expect.poll(() => pieces(user)).toBe(0);
  await user.field(/^You are/).selectOption('O');
  await expect.poll(() => pieces(user)).toBe(1);
});

test('a disc drops to the foot of the column that is clicked', async () => {
  const user = await sitAt('connect-four');
  await user.button(/^board 2, 2: empty/).click();
  await user.sees('.news', 'First plays drop(2)');
  const [foot, above] = await Promise.all(
    [/^board 2, 0: First/, /^board 2, 2: empty/].map((name) => user.button(name).boundingBox()),
  );
  expect(foot?.y).toBeGreaterThan(above?.y ?? Infinity);
});

test('a piece is moved by two clicks', async () => {
  const user = await sitAt('mu-torere');
  await user
    .button(/^board [03]: Black; slide/)
    .first()
    .click();
  await user.sees('.news', /Black plays slide\([03], 8\)/);
  await user.pick('sos');
  await user.button(/^row 2: blank/).click();
  await user.sees('.moves button', /^write\(2, S\) write\(2, O\)$/);
});

test('marbles are taken by clicking them, in rules and in heaps', async () => {
  const user = await sitAt('pim');
  await user.button('Take 3 from marbles').click();
  await user.sees('.heap .label', 'marbles 8');
  await user.tab('Working');
  await user.tab('Play');
  await user.sees('.heap .label', 'marbles 8');
  await user.tab('Take-away');
  await user.pick('nim');
  await user.field('Show values').check();
  await user.sees('.moves .good', /^take\(1, 2\)wins$/);
  await user.button('Take 2 from heap 1').click();
  await user.sees('.heap .label', /^heap 1 [01] /);
});

test('a tree hides what the player cannot see', async () => {
  const user = await sitAt('kuhn-poker');
  await user.sees('.news', /You are at [JQK]\./);
  expect(await user.page.locator('.game').textContent()).not.toContain('Chance gives');
  await user.button('bet').click();
  await user.sees('.news', 'The play was');
});

test("the other's card is hidden until the hand is over", async () => {
  const user = await sitAt('kuhn');
  await user.sees('.game', /First\s*[JQK]\s*Second\s*\?/);
  await user.button('bet').click();
  await user.sees('.game', /First\s*[JQK]\s*Second\s*[JQK]/);
  expect(await user.button('Undo').isDisabled()).toBe(true);
});

test('a board that is too large to list is played by search', async () => {
  const user = await visit('#example=connect-four');
  await user.field(/^columns\s*=/).fill('6');
  await user.field(/^rows\s*=/).fill('5');
  await user.tab('Play');
  await user.button(/^board 5, 4: empty/).click();
  await user.sees('.news', /First plays drop\(5\)\. Second plays/);
});
