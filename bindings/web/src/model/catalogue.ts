// The solver's table of options and its examples, with the page's own examples for tabs that have no files.
import { computed, signal } from '@preact/signals';
import type { Catalogue, Option } from '../core/protocol';
import { formatOf, type Question, questionFor, type Settings, type Tab, tabOfFormat } from './question';

export const catalogue = signal<Catalogue>({ version: '', commands: [], examples: [] });

/** The page has its own ways to these, or no disk and one thread. */
const notOffered = new Set([
  'json',
  'explain',
  'from',
  'sheet',
  'threads',
  'memory',
  'scratch',
  'play',
  'report',
]);

export function optionsOf(command: string, file = ''): Option[] {
  const all = catalogue.value.commands.find(({ name }) => name === command)?.options ?? [];
  return all.filter(
    ({ name, type, needs, applies }) =>
      type !== 'output' &&
      ![name, ...needs].some((each) => notOffered.has(each)) &&
      (applies.length === 0 || applies.includes(formatOf(file))),
  );
}

export interface Sample {
  name: string;
  title: string;
  question: Question;
}

const sample = (name: string, title: string, tab: Tab, text: string, options: Settings = {}): Sample => ({
  name,
  title,
  question: questionFor(tab, { text, options }),
});

const withoutFiles = [
  sample('take-1-5-8', 'Take 1, 5 or 8; the last to move loses', 'nim', '1000', {
    take: '1,5,8',
    misere: '',
  }),
  sample('nim', 'Nim with three heaps', 'nim', '3 4 5'),
  sample('twenty-one', 'Twenty-one: take 1, 2 or 3', 'nim', '21', { take: '1..3' }),
  sample('kayles', 'Kayles: knock down one pin or two', 'nim', '7 12', { rule: 'kayles' }),
  sample('squares', 'Subtract a square', 'nim', '29', { rule: 'squares' }),
  sample('googol', 'A heap of 10^100', 'nim', '10^100', { take: '1,3,4' }),
  sample('sixteen', 'Sixteen against a ten', 'blackjack', '', { hand: '10,6', dealer: '10', stake: '10' }),
  sample('five-cards', 'Five cards left in the shoe', 'blackjack', '', {
    hand: '10,7',
    dealer: '10',
    shoe: '6x3,8x2',
    stake: '10',
    'others-draw': '1',
  }),
  sample('basic-strategy', 'The strategy chart and the house edge', 'blackjack', ''),
  sample('insurance-bet', 'Is insurance worth it?', 'blackjack', '', {
    insurance: '',
    decks: 'infinite',
    stake: 'x',
  }),
  sample('red', 'Ten on red', 'roulette', 'red', { stake: '10' }),
  sample('black-with-coupon', 'Black, with a coupon', 'roulette', 'black', { stake: 'x', bonus: 'y' }),
  sample('split', 'A split on the European wheel', 'roulette', 'split:17,20', { wheel: 'european' }),
];

/** What a tab shows first, where that is not simply its first example. */
const openers = new Set(['pim', 'battle-of-the-sexes', 'entry']);

const titleOf = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');

export const samples = computed<Sample[]>(() => [
  ...catalogue.value.examples.map(({ name, file, text }) => ({
    name,
    title: titleOf(name),
    question: questionFor(tabOfFormat[formatOf(file)], { file, text }),
  })),
  ...withoutFiles,
]);

export const samplesOf = (tab: Tab): Sample[] => samples.value.filter(({ question }) => question.tab === tab);

export function openerOf(tab: Tab): Sample | undefined {
  return samplesOf(tab).find(({ name }) => openers.has(name)) ?? samplesOf(tab)[0];
}

const starters: Partial<Record<Tab, Partial<Question>>> = {
  rules: {
    text: `# Say here what your game is.
players First, Second
param n = 10
state stones: 0..n = n

move take(k in 1..2) if k <= stones:
    stones -= k

stuck: lose
`,
  },
  matrix: { text: ',left,right\ntop,0,0\nbottom,0,0\n', grid: true },
  tree: { text: 'players Ann, Bob\nAnn\n  left: 1, 1\n  right: Bob\n    up: 0, 0\n    down: 2, 1\n' },
  coalitions: { text: 'players A, B, C\nA, B: 60\nall: 100\nelse: 0\n' },
  nim: { text: '10' },
  blackjack: { options: { hand: '', dealer: '' } },
};

/** The least that works, to be changed into one's own game. */
export const starterOf = (tab: Tab): Question => questionFor(tab, starters[tab]);
