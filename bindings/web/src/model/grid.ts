// A matrix as a grid of cells. Row 0 and column 0 hold the names.
import Papa from 'papaparse';
import type { Pairs } from '../core/protocol';
import { convert, readCsv } from './files';

export type Grid = string[][];

/** A larger matrix is edited as text. */
export const mostStrategies = 30;

/** Quotes keep a name from being read as a comment, or as another way to separate cells. */
export const textOf = (grid: Grid): string =>
  `${Papa.unparse(grid, { newline: '\n', quotes: (cell: string) => /[#;|&\t]/.test(cell) })}\n`;

const fits = (count: number) => count > 1 && count <= mostStrategies + 1;

/** The cells of CSV as `textOf` or `convert` writes it; nothing if they do not make a grid for two players. */
export function gridIn(csv: string): Grid | undefined {
  const grid = readCsv(csv);
  const width = grid[0]?.length ?? 0;
  const hasBlocks = /\n\s*\n./.test(csv);
  return fits(grid.length) && fits(width) && !hasBlocks && grid.every((row) => row.length === width)
    ? grid
    : undefined;
}

/** Has the solver read a table in any form. Throws a `Refusal` if it cannot. */
export async function readTable(file: string, content: string, options: Pairs) {
  const { text, warnings } = await convert(
    { command: 'convert', words: [file], options, file, content },
    'csv',
  );
  // The solver's CSV puts an apostrophe before a name that a spreadsheet would run.
  const grid = gridIn(text)?.map((row) => row.map((cell) => cell.replace(/^'(?=[=+@-])/, '')));
  return { text, grid, warnings };
}

function unusedName(kind: string, names: string[]): string {
  let number = names.length;
  while (names.includes(`${kind} ${number}`)) number++;
  return `${kind} ${number}`;
}

const blankFor = (grid: Grid): string => (grid[1]?.[1]?.includes(',') ? '(0, 0)' : '0');

export function withRow(grid: Grid): Grid {
  const name = unusedName(
    'row',
    grid.map((row) => row[0] ?? ''),
  );
  return [...grid, (grid[0] ?? []).map((_, column) => (column === 0 ? name : blankFor(grid)))];
}

export const withColumn = (grid: Grid): Grid =>
  grid.map((cells, row) => [...cells, row === 0 ? unusedName('column', cells) : blankFor(grid)]);

export const withCell = (grid: Grid, row: number, column: number, text: string): Grid =>
  grid.map((cells, at) => (at === row ? cells.with(column, text) : cells));

type Fraction = [top: bigint, bottom: bigint];

/** The payoffs in a cell as `convert` writes it. A lone number is paid by the column player. */
function payoffsIn(cell: string): [Fraction, Fraction] | undefined {
  const match = /^\(?(-?\d+)(?:\/(\d+))?(?:, (-?\d+)(?:\/(\d+))?\))?$/.exec(cell);
  if (!match) return undefined;
  const [, top = '0', bottom = '1', secondTop, secondBottom = '1'] = match;
  const first: Fraction = [BigInt(top), BigInt(bottom)];
  return [first, secondTop ? [BigInt(secondTop), BigInt(secondBottom)] : [-first[0], first[1]]];
}

const isBest = (own?: Fraction, rivals: (Fraction | undefined)[] = []) =>
  own !== undefined && rivals.every((rival) => rival && rival[0] * own[1] <= own[0] * rival[1]);

/** For each cell of payoffs, whether it is the row player's best reply, and whether the column player's. */
export function bestReplies(converted: Grid): [boolean, boolean][][] {
  const payoffs = converted.slice(1).map((row) => row.slice(1).map(payoffsIn));

  return payoffs.map((row) =>
    row.map((cell, column) => [
      isBest(
        cell?.[0],
        payoffs.map((other) => other[column]?.[0]),
      ),
      isBest(
        cell?.[1],
        row.map((other) => other?.[1]),
      ),
    ]),
  );
}
