// The messages that ../../core/desk.cpp answers, and its replies.

export type Format = 'game' | 'matrix' | 'nfg' | 'tree' | 'efg' | 'coop';
export type Pairs = [name: string, value: string][];

export interface Option {
  name: string;
  type: 'flag' | 'count' | 'size' | 'amount' | 'choice' | 'text' | 'input' | 'output';
  help: string;
  choices: string[];
  usual: string;
  needs: string[];
  excludes: string[];
  applies: Format[];
}

export interface Example {
  name: string;
  file: string;
  about: string;
  text: string;
}

export interface Catalogue {
  version: string;
  commands: { name: string; about: string; options: Option[] }[];
  examples: Example[];
}

/** A command line, and the one file that it reads. */
export interface Request {
  command: string;
  words: string[];
  options: Pairs;
  file?: string;
  content?: string | Uint8Array;
}

export interface Problem {
  code: 'bad_input' | 'limit' | 'unsupported' | 'internal';
  message: string;
  hint: string;
  file?: string | null;
  line?: number | null;
  column?: number | null;
  excerpt?: string;
  notes?: string[];
  out_of_memory?: boolean;
}

export interface Progress {
  stage: string;
  unit: string;
  done: number;
  total: number;
  memory: number;
}

export type Cell = string | { text: string; tone: string };
export interface Table {
  type: 'table';
  caption: string;
  header: string[];
  rows: Cell[][];
  alignment: string;
}
export type Block =
  { type: 'heading' | 'paragraph'; text: string } | { type: 'lines'; lines: string[] } | Table;

export interface MoveValue {
  move: string;
  value: string[] | null;
  best: boolean;
  reason?: string;
}

/** The keys of `--json` that the page reads; docs/commands.md has them all. */
export interface Answer {
  kind: string;
  players?: string[];
  value?: string[];
  move?: string;
  moves?: MoveValue[];
  saved?: boolean;
  sweep?: unknown[];
  equilibria?: { strategies?: unknown[] }[];
  strategies?: unknown[];
  pockets?: string[];
  table?: { heap: string; outcome: string }[];
  confirmed?: string[];
  unconfirmed?: string[];
  /** In play, each move's value in words, and how often best play makes it. */
  worths?: string[];
  probabilities?: string[];
}

export type Value = string | Value[];

export interface PlayState {
  players: string[];
  seat: string;
  had_chance: boolean;
  /** Whether the game has secrets, and so no undo and no list of mistakes. */
  secret?: boolean;
  over: boolean;
  variables: Record<string, Value>;
  moves: string[];
  log: { move: string; own: boolean; text: string }[];
  mistakes: { turn: number; text: string }[];
  value?: string[];
  text: string;
}

/** Cells of a variable. Each index is the number of a move's argument, the mover, or null for any. */
export interface Spot {
  variable: string;
  indexes: (number | 'me' | null)[];
}

export interface VariablePlan {
  name: string;
  by_player: boolean[];
  holds_players: boolean;
  is_heap: boolean;
  is_upright: boolean;
  side: number;
}

export interface Plan {
  variables: VariablePlan[];
  moves: { name: string; spots: Spot[]; takes: (Spot & { amount: number })[] }[];
}

type Nothing = Record<never, never>;
interface Text {
  text: string;
}

/** For each thing that can be asked: what goes with the question, and the reply. */
export interface Asks {
  catalogue: [Nothing, Catalogue];
  parameters: [Request, { parameters: Pairs }];
  text: [Request, Text & { format: Format; parameters: Pairs }];
  plan: [Request, { plan: Plan | null }];
  run: [Request, Text & { warnings: string[]; summary: Block[]; written: Pairs }];
  /** As `run`, but the text is the one file that was written, in hexadecimal. */
  save: [Request, Text];
  working: [Nothing, { blocks: Block[] }];
  picture: [{ format: 'svg' | 'dot' }, Text];
  report: [{ format: 'html' | 'md' | 'tex' }, Text];
  sheet: [Nothing, Text];
  table: [{ first: number; count?: number }, Text & { more: boolean }];
  turn: [{ move?: string; undo?: true }, { state: PlayState }];
  hint: [Nothing, Text];
  values: [Nothing, Text];
}

export type ToWorker = { module: WebAssembly.Module } | { json: string; content?: string | Uint8Array };
export type FromWorker = { progress: string } | { reply: string; heap: number } | { crash: string };
