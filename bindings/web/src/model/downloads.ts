// Everything that can be saved as a file.
import { problemOf, solver, Stopped } from '../core/engine';
import { convert, download } from './files';
import { formatOf, hasFile, stemOf } from './question';
import { requestFor, withOptions } from './request';
import { askAbout, declaredNames, isFresh, type Solved, solved } from './solving';
import { notice, question } from './workspace';

export interface Offer {
  label: string;
  file: string;
  make: () => BlobPart | Promise<BlobPart>;
}

const conversions = { csv: 'Payoff table', nfg: 'Gambit table', tree: 'Tree outline', efg: 'Gambit tree' };

export const stemFor = ({ question: { file, tab } }: Solved): string => stemOf(file) || tab;

function gameOffers(): Offer[] {
  const asked = question.value;
  const format = formatOf(asked.file);
  const possible = (extension: string) =>
    !asked.file.endsWith(`.${extension}`) &&
    format !== 'coop' &&
    (asked.tab !== 'matrix' || ['csv', 'nfg'].includes(extension));
  const request = requestFor(asked, declaredNames.value, 'convert');
  return [
    { label: 'As it is written', file: asked.file, make: () => asked.text },
    ...Object.entries(conversions)
      .filter(([extension]) => possible(extension))
      .map(([extension, label]) => ({
        label,
        file: `${stemOf(asked.file)}.${extension}`,
        // The solver's worker, since that one shows progress and can be stopped.
        make: async () => (await convert(request, extension, solver)).text,
      })),
  ];
}

export const tableOffer = (result: Solved): Offer => ({
  label: 'Table',
  file: `${stemFor(result)}-table.csv`,
  make: async () => (await askAbout(result, 'table', { first: 0 })).text,
});

function savedOffer(result: Solved): Offer {
  const file = `${stemFor(result)}.solution`;
  const make = async () => {
    const { text } = await solver.ask('save', withOptions(result.request, ['save', file]));
    return new Uint8Array(text.length / 2).map((_, at) => parseInt(text.slice(2 * at, 2 * at + 2), 16));
  };
  return { label: 'Saved solution', file, make };
}

export async function take({ file, make }: Offer): Promise<void> {
  notice.value = undefined;
  try {
    download(file, await make());
  } catch (error) {
    if (error instanceof Stopped) return;
    const { message, hint } = problemOf(error);
    notice.value = { text: `${file} could not be made: ${message}${hint && `; ${hint}`}.` };
  }
}

function answerOffers(result: Solved): Offer[] {
  const offer = (label: string, extension: string, make: () => Promise<{ text: string }>): Offer => ({
    label,
    file: `${stemFor(result)}-answer.${extension}`,
    make: async () => (await make()).text,
  });
  const offers = [
    offer('Handout', 'html', () => askAbout(result, 'report', { format: 'html' })),
    {
      ...offer('Question sheet', 'html', () => askAbout(result, 'sheet', {})),
      file: `${stemFor(result)}-question.html`,
    },
    offer('Markdown', 'md', () => askAbout(result, 'report', { format: 'md' })),
    offer('LaTeX', 'tex', () => askAbout(result, 'report', { format: 'tex' })),
    offer('Picture', 'svg', () => askAbout(result, 'picture', { format: 'svg' })),
    offer('JSON', 'json', () => Promise.resolve({ text: result.json })),
  ];
  if (['game', 'tree'].includes(result.answer.kind))
    offers.push(offer('Graphviz', 'dot', () => askAbout(result, 'picture', { format: 'dot' })));
  if (result.answer.kind === 'game') offers.push(tableOffer(result));
  if (result.answer.kind === 'game' && !result.answer.saved && !result.answer.sweep)
    offers.push(savedOffer(result));
  return offers;
}

export function offersFor(pristinePage: string): [title: string, offers: Offer[]][] {
  const groups: [string, Offer[]][] = [
    ['The answer', solved.value && isFresh.value ? answerOffers(solved.value) : []],
    [
      'This page, to use offline or pass on',
      [{ label: 'whowins', file: 'whowins.html', make: () => pristinePage }],
    ],
  ];
  return hasFile(question.value.tab) ? [['The game', gameOffers()], ...groups] : groups;
}
