// Lists of cards as the options spell them: "10,6", or "6x3,8x2".

export const ranks = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10'];

/** Each rank with its count, in the order written. Tens and court cards are one rank. */
export function groupsIn(list = ''): [rank: string, count: number][] {
  return list
    .split(',')
    .filter((item) => item.trim() !== '')
    .map((item) => {
      const [card = '', count = '1'] = item.trim().toUpperCase().split('X');
      return [/^[TJQK]$/.test(card) ? '10' : card, Number(count) || 0];
    });
}

export const countOf = (list: string | undefined, rank: string): number =>
  groupsIn(list).reduce((sum, [card, count]) => sum + (card === rank ? count : 0), 0);

export const withCount = (list: string | undefined, rank: string, count: number): string =>
  ranks
    .map((each): [string, number] => [each, each === rank ? count : countOf(list, each)])
    .flatMap(([each, many]) => (many > 0 ? `${each}x${many}` : []))
    .join(',');

/** A typical hand for a row of the strategy chart: "hard 16", "soft 18" or "8,8". */
export function handFor(row: string): string {
  const [kind, written] = row.split(' ');
  const total = Number(written);
  if (kind === 'soft') return `A,${total - 11}`;
  if (kind !== 'hard') return row;
  // Of the twelves, 10,2 is the one that departs from the chart.
  const high = total === 12 ? 9 : Math.min(total - 2, 10);
  return `${high},${total - high}`;
}
