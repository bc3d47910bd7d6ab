// Where on the board each legal move is made, and what it is worth.
import type { Answer, Plan, PlayState, Spot } from '../core/protocol';

/** Cells of a variable, with an index for each of its sizes. Null stands for every index. */
export interface Place {
  variable: string;
  indexes: (number | null)[];
}

export interface Move {
  name: string;
  /** The places to click, in order. */
  places: Place[];
  /** For a move that takes from one heap and is settled by that alone. */
  takes?: Place & { amount: number };
  worth?: { words: string; tone: 'good' | 'fair' | 'bad' };
}

/** Heaps have no rules file, so their plan is given here. Their moves count heaps from 1. */
export const heapsPlan: Plan = {
  variables: [
    { name: 'heaps', by_player: [false], holds_players: false, is_heap: true, is_upright: false, side: 0 },
  ],
  moves: [],
};

function heapMove(name: string, state: PlayState): Move {
  const [, heap, amount] = /^take\((?:(\d+), )?(\d+)\)$/.exec(name) ?? [];
  const heaps = state.variables.heaps;
  const index = heap ? Number(heap) - 1 : Array.isArray(heaps) ? heaps.findIndex((size) => size !== '0') : 0;
  if (amount)
    return { name, places: [], takes: { variable: 'heaps', indexes: [index], amount: Number(amount) } };
  return { name, places: [] };
}

function rulesMove(name: string, state: PlayState, plan: Plan): Move {
  const [, rule, list] = /^([^(]+)(?:\((.*)\))?$/.exec(name) ?? [];
  const values = list?.match(/\[[^\]]*\]|[^,\s]+/g) ?? [];
  const asIndex = (value = '') => (/^\d+$/.test(value) ? Number(value) : state.players.indexOf(value));
  const placeOf = ({ variable, indexes }: Spot): Place => ({
    variable,
    indexes: indexes.map((index) =>
      index === null ? null : asIndex(index === 'me' ? state.seat : values[index]),
    ),
  });
  const { spots = [], takes: [taken, ...others] = [] } = plan.moves.find((move) => move.name === rule) ?? {};
  const isSettled = values.every((_, at) => at === taken?.amount || taken?.indexes.includes(at));
  if (taken && others.length === 0 && isSettled && !taken.indexes.includes(null))
    return { name, places: [], takes: { ...placeOf(taken), amount: Number(values[taken.amount]) } };
  return { name, places: spots.map(placeOf) };
}

const verdicts: Record<string, Move['worth']> = {
  '1': { words: 'wins', tone: 'good' },
  '0': { words: 'loses', tone: 'bad' },
};

function worthOf(name: string, { seat, players }: PlayState, values: Answer): Move['worth'] {
  const at = values.moves?.findIndex(({ move }) => move === name) ?? -1;
  const rated = values.moves?.[at];
  if (!rated) return undefined;
  const value = rated.value?.[players.indexOf(seat)] ?? '';
  if (values.kind === 'nim') return verdicts[value];
  const said = values.worths?.[at] ?? value;
  // "X wins in 5" is told from the person's side.
  const [, winner, length = ''] = /^(.*) wins( in [\d,]+)?$/.exec(said) ?? [];
  if (winner !== undefined)
    return winner === seat
      ? { words: `wins${length}`, tone: 'good' }
      : { words: `loses${length}`, tone: 'bad' };
  if (/^(a )?draw/.test(said)) return { words: 'draws', tone: 'fair' };
  const share = values.probabilities?.[at];
  const played =
    share === undefined || share === '0' ? '' : share === '1' ? 'always' : `${share} of the time`;
  const isGood = rated.best || played !== '';
  return { words: [said, played].filter(Boolean).join(', ') || 'never', tone: isGood ? 'good' : 'bad' };
}

export function movesOf(state: PlayState, plan: Plan | null, values?: Answer): Move[] {
  return state.moves.map((name) => {
    const move =
      plan === heapsPlan ? heapMove(name, state) : plan ? rulesMove(name, state, plan) : { name, places: [] };
    move.worth = values && worthOf(name, state, values);
    return move;
  });
}

export const covers = (place: Place | undefined, cell: Place): boolean =>
  place?.variable === cell.variable &&
  place.indexes.every((index, level) => index === null || index === cell.indexes[level]);
