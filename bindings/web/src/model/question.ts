// What is being asked. It is plain data, so that it can be a draft or a link.
import type { Format } from '../core/protocol';

export const tabs = {
  rules: {
    label: 'Rules',
    command: 'solve',
    file: 'my.game',
    invitation: 'Write the rules of a game, and see who wins with best play.',
  },
  matrix: {
    label: 'Matrix',
    command: 'solve',
    file: 'my.csv',
    invitation: 'One player picks a row and the other a column, at the same time.',
  },
  tree: {
    label: 'Tree',
    command: 'solve',
    file: 'my.tree',
    invitation: 'Write each choice on a line, with what follows it indented below.',
  },
  coalitions: {
    label: 'Coalitions',
    command: 'solve',
    file: 'my.coop',
    invitation: 'Say what each group can earn, or how many votes each has, and see a fair share.',
  },
  nim: {
    label: 'Take-away',
    command: 'nim',
    file: '',
    invitation: 'Two players take turns to remove counters from heaps of any size.',
  },
  blackjack: {
    label: 'Blackjack',
    command: 'blackjack',
    file: '',
    invitation: 'Find the best move for a hand, or the whole strategy.',
  },
  roulette: {
    label: 'Roulette',
    command: 'roulette',
    file: '',
    invitation: 'Place a bet, and see what it is really worth.',
  },
} as const;

export type Tab = keyof typeof tabs;
export const tabNames = Object.keys(tabs) as Tab[];
export type Settings = Record<string, string>;

/** Links hold these keys, so they may be added to but never changed. */
export interface Question {
  tab: Tab;
  command: string;
  /** The file's name; empty in a tab that has no file. */
  file: string;
  /** The file's text, or else the command's words: the heaps, or the bet. */
  text: string;
  parameters: Settings;
  /** A flag's value is empty. Any other empty value is a field that was left blank. */
  options: Settings;
  /** Whether the text is CSV that the grid wrote, and can read back even while a cell is wrong. */
  grid: boolean;
}

export function questionFor(tab: Tab, parts: Partial<Question> = {}): Question {
  const { command, file } = tabs[tab];
  return { tab, command, file, text: '', parameters: {}, options: {}, grid: false, ...parts };
}

export const hasFile = (tab: Tab): boolean => tabs[tab].file !== '';
export const stemOf = (file: string): string => file.replace(/\.[^.]*$/, '');

const formatOfExtension: Record<string, Format> = {
  game: 'game',
  tree: 'tree',
  efg: 'efg',
  nfg: 'nfg',
  coop: 'coop',
};

export const formatOf = (file: string): Format =>
  formatOfExtension[/\.(game|tree|efg|nfg|coop)$/i.exec(file)?.[1]?.toLowerCase() ?? ''] ?? 'matrix';

export const tabOfFormat: Record<Format, Tab> = {
  game: 'rules',
  matrix: 'matrix',
  nfg: 'matrix',
  tree: 'tree',
  efg: 'tree',
  coop: 'coalitions',
};

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isSettings = (value: unknown): value is Settings =>
  isRecord(value) && Object.values(value).every((item) => typeof item === 'string');

export const commandsOf = (tab: Tab): string[] =>
  tab === 'rules' || tab === 'tree'
    ? ['solve', 'stats', 'check']
    : tab === 'matrix'
      ? ['solve', 'check']
      : [tabs[tab].command];

/** A question out of JSON from a link or from storage; nothing if that is not one. */
export function readQuestion(data: unknown): Question | undefined {
  if (!isRecord(data)) return undefined;
  const tab = tabNames.find((name) => name === data.tab);
  if (!tab) return undefined;
  const { command, file, text, parameters, options, grid }: Record<string, unknown> = {
    ...questionFor(tab),
    ...data,
  };
  if (typeof command !== 'string' || !commandsOf(tab).includes(command)) return undefined;
  if (typeof file !== 'string' || typeof text !== 'string' || hasFile(tab) !== (file !== ''))
    return undefined;
  if (!isSettings(parameters) || !isSettings(options)) return undefined;
  return { tab, command, file, text, parameters, options, grid: grid === true };
}
