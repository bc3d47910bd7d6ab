// A position's variables as boards, heaps of marbles and plain values.
import { useState } from 'preact/hooks';
import { Notation } from '../answer/Notation';
import type { Plan, PlayState, Value, VariablePlan } from '../core/protocol';
import { covers, type Move, type Place } from './moves';

const mostMarbles = 60;
const mostCells = 900;
const mostHeaps = 40;

interface Table {
  state: PlayState;
  before?: PlayState;
  /** The moves that fit the cells that have been picked so far. */
  moves: Move[];
  picked: Place[];
  onPick: (cell: Place) => void;
  onMove: (name: string) => void;
}

const valueAt = (state: PlayState | undefined, { variable, indexes }: Place): Value | undefined =>
  indexes.reduce<Value | undefined>(
    (value, index) => (Array.isArray(value) ? value[index ?? 0] : undefined),
    state?.variables[variable],
  );

const inWords = (value: Value): string =>
  Array.isArray(value) ? `[${value.map(inWords).join(', ')}]` : value;
const count = (length: number): number[] => Array.from({ length }, (_, at) => at);

function Piece({ player, players }: { player: string; players: string[] }) {
  const side = /^white$/i.test(player)
    ? 'white'
    : /^black$/i.test(player)
      ? 'black'
      : players.indexOf(player) % 4;
  if (player === 'X' || player === 'O')
    return (
      <svg class={`mark player${side}`} viewBox="0 0 10 10" aria-hidden="true">
        {player === 'X' ? <path d="M2 2l6 6M8 2l-6 6" /> : <circle cx="5" cy="5" r="3.3" />}
      </svg>
    );
  return <span class={`disc player${side}`} />;
}

export function Key({ player, players }: { player: string; players: string[] }) {
  return (
    <span class="key">
      <Piece player={player} players={players} />
    </span>
  );
}

function Content({ text, plan, players }: { text: string; plan: VariablePlan; players: string[] }) {
  if (plan.holds_players && text !== '?')
    return text === 'none' ? null : <Piece player={text} players={players} />;
  if (text === 'true') return <span class="dot" />;
  return text === 'false' || text === 'blank' ? null : <>{text}</>;
}

/** The cells of an array of one or two sizes, in rows as they are shown. */
function rowsOf(value: Value[], { name, side, is_upright }: VariablePlan): Place[][] {
  const at = (...indexes: number[]): Place => ({ variable: name, indexes });
  const [first] = value;
  if (!Array.isArray(first))
    return side > 0
      ? count(side).map((row) => count(side).map((column) => at(row * side + column)))
      : [value.map((_, index) => at(index))];
  return is_upright
    ? first.map((_, row) => count(value.length).map((column) => at(column, first.length - 1 - row)))
    : value.map((_, row) => count(first.length).map((column) => at(row, column)));
}

function Cells({ plan, value, table }: { plan: VariablePlan; value: Value[]; table: Table }) {
  const { state, before, moves, picked, onPick } = table;
  const [pointed, setPointed] = useState<Place>();
  const rows = rowsOf(value, plan);
  const movesAt = (cell: Place) => moves.filter(({ places }) => covers(places[picked.length], cell));
  const isLine = rows.length === 1;
  const namesRows = !isLine && !plan.is_upright && plan.by_player[0];

  function cellFor(cell: Place) {
    const text = inWords(valueAt(state, cell) ?? '');
    const [move, ...others] = movesAt(cell);
    const place = move?.places[picked.length];
    // A column that is one move takes one stop of the Tab key, and shows its worth once.
    const leads = rows.flat().find((each) => place && covers(place, each)) === cell;
    const isNew = before && inWords(valueAt(before, cell) ?? '') !== text;
    const worth = leads && others.length === 0 ? move?.worth : undefined;
    const classes = [
      'cell',
      isNew && (text === state.seat || !plan.holds_players ? 'new' : 'new reply'),
      move && covers(pointed, cell) && 'pointed',
      picked.some((each) => covers(each, cell)) && 'picked',
      worth?.tone,
    ];
    const label = `${plan.name} ${cell.indexes.join(', ')}: ${text === 'none' ? 'empty' : text}`;
    const inside = <Content key={text} text={text} plan={plan} players={state.players} />;
    return (
      <button
        key={String(cell.indexes)}
        class={classes.filter(Boolean).join(' ')}
        aria-label={[label, others.length === 0 && move?.name, worth?.words].filter(Boolean).join('; ')}
        aria-disabled={!move}
        tabIndex={leads ? 0 : -1}
        onPointerEnter={() => setPointed(place)}
        onPointerLeave={() => setPointed(undefined)}
        onClick={() => move && onPick(cell)}
      >
        {isLine && (
          <small class="index">
            {plan.by_player[0] ? state.players[cell.indexes[0] ?? 0] : cell.indexes[0]}
          </small>
        )}
        {inside}
        {worth && <small class="worth">{worth.words.split(' ≈ ').at(-1)}</small>}
      </button>
    );
  }

  const kind = isLine ? 'line' : plan.is_upright && plan.holds_players ? 'upright' : 'flat';
  return (
    <div class="variable">
      {Object.keys(state.variables).length > 1 && <span class="label">{plan.name}</span>}
      <div class="scroll">
        <div class={`board ${kind} ${namesRows ? 'named' : ''}`} style={{ '--columns': rows[0]?.length }}>
          {rows.map((cells, row) => [
            namesRows && <span class="label">{state.players[row]}</span>,
            cells.map(cellFor),
          ])}
        </div>
      </div>
    </div>
  );
}

/** Clicking a marble takes it and all to its right. */
function Heap({ place, label, table }: { place: Place; label: string; table: Table }) {
  const [pointed, setPointed] = useState(0);
  const written = inWords(valueAt(table.state, place) ?? '');
  const size = Number(written);
  const wasSize = table.before && Number(valueAt(table.before, place));
  const taking = (amount: number) =>
    table.moves.find(({ takes }) => covers(takes, place) && takes?.amount === amount);
  const drawn = size >= 0 && size <= mostMarbles ? size : 0;
  const ghosts = wasSize && wasSize <= mostMarbles ? wasSize - size : 0;
  return (
    <div class={`heap colour${(place.indexes[0] ?? 0) % 4}`}>
      <span class="label">
        {label} <b>{written}</b>
      </span>
      <div class="marbles" onPointerLeave={() => setPointed(0)}>
        {count(drawn).map((at) => {
          const move = taking(size - at);
          return (
            <button
              key={at}
              class={`marble ${size - at <= pointed && taking(pointed) ? 'pointed' : ''} ${move?.worth?.tone ?? ''}`}
              disabled={!move}
              tabIndex={-1}
              aria-hidden={!move}
              aria-label={move && `Take ${size - at} from ${label}`}
              onPointerEnter={() => setPointed(size - at)}
              onClick={() => {
                setPointed(0);
                if (move) table.onMove(move.name);
              }}
            />
          );
        })}
        {count(Math.max(ghosts, 0)).map((at) => (
          <span key={size + at} class="marble taken" />
        ))}
      </div>
    </div>
  );
}

function Variable({ name, value, plan, table }: { name: string; value: Value; plan: Plan; table: Table }) {
  const own = plan.variables.find((each) => each.name === name);
  const isTakenFrom = plan.moves.some(({ takes }) => takes.some(({ variable }) => variable === name));
  const cells = Array.isArray(value) ? value.flat() : [value];
  const isFlat = !Array.isArray(value) || !value.some(Array.isArray);
  if (own && (own.is_heap || isTakenFrom) && isFlat && cells.length <= mostHeaps) {
    if (!Array.isArray(value))
      return <Heap place={{ variable: name, indexes: [] }} label={name} table={table} />;
    const labelOf = (at: number) =>
      own.by_player[0]
        ? `${table.state.players[at]}’s ${name}`
        : plan.moves.length === 0
          ? `heap ${at + 1}`
          : `${name}[${at}]`;
    return (
      <>
        {value.map((_, at) => (
          <Heap key={at} place={{ variable: name, indexes: [at] }} label={labelOf(at)} table={table} />
        ))}
      </>
    );
  }
  if (own && Array.isArray(value) && cells.length <= mostCells && !cells.some(Array.isArray))
    return <Cells plan={own} value={value} table={table} />;
  return (
    <div class="value">
      <span class="label">{name}</span>
      <b>
        <Notation text={inWords(value).slice(0, 2000)} />
      </b>
    </div>
  );
}

export function Board({ plan, ...table }: Table & { plan: Plan }) {
  return (
    <div class="position">
      {Object.entries(table.state.variables).map(([name, value]) => (
        <Variable key={name} name={name} value={value} plan={plan} table={table} />
      ))}
    </div>
  );
}
