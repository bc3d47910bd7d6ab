import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Notation } from '../answer/Notation';
import { type Grid, mostStrategies, withCell, withColumn, withRow } from '../model/grid';
import { isFresh, solved, status } from '../model/solving';
import { IconButton } from '../shell/Icon';
import { verbatim } from './Options';

type Replace = (grid: Grid) => void;

interface Props {
  grid: Grid;
  replies: [row: boolean, column: boolean][][];
  onChange: Replace;
  onPaste: (text: string, replace: Replace) => void;
  tools: ComponentChildren;
  notes: (replace: Replace) => ComponentChildren;
}

/** Changes that can be taken back. Typing in one cell counts as one change. */
function useUndo(grid: Grid, onChange: Replace) {
  const [{ past, future, lastCell }, set] = useState({
    past: [] as Grid[],
    future: [] as Grid[],
    lastCell: '',
  });
  return {
    canUndo: past.length > 0,
    canRedo: future.length > 0,
    edit(next: Grid, cell = '') {
      set({ past: cell && cell === lastCell ? past : [...past, grid], future: [], lastCell: cell });
      onChange(next);
    },
    undo() {
      const last = past.at(-1);
      if (!last) return;
      set({ past: past.slice(0, -1), future: [grid, ...future], lastCell: '' });
      onChange(last);
    },
    redo() {
      const [next, ...rest] = future;
      if (!next) return;
      set({ past: [...past, grid], future: rest, lastCell: '' });
      onChange(next);
    },
  };
}

/** Where a key moves to from a cell. Left and right move the caret first, and leave only at its ends. */
function stepFor({ key, shiftKey }: KeyboardEvent, input: HTMLInputElement): [number, number] | undefined {
  if (key === 'Enter') return [shiftKey ? -1 : 1, 0];
  if (shiftKey) return undefined;
  if (key === 'ArrowUp' || key === 'ArrowDown') return [key === 'ArrowUp' ? -1 : 1, 0];
  if (key === 'ArrowLeft' && input.selectionStart === 0) return [0, -1];
  return key === 'ArrowRight' && input.selectionEnd === input.value.length ? [0, 1] : undefined;
}

/** Each equilibrium's mixes for the two players. */
function mixesOf(): string[][][] {
  const equilibria = (isFresh.value && solved.value?.answer.equilibria) || [];
  return equilibria.flatMap(({ strategies }) => (strategies?.length === 2 ? [strategies as string[][]] : []));
}

function Share({ of, player }: { of?: string; player: number }) {
  return (
    <td class={`share player${player} ${of === '0' ? 'unused' : ''}`}>{of && <Notation text={of} />}</td>
  );
}

export function MatrixGrid({ grid, replies, onChange, onPaste, tools, notes }: Props) {
  const { edit, undo, redo, canUndo, canRedo } = useUndo(grid, onChange);
  const table = useRef<HTMLTableElement>(null);
  const [[atRow, atColumn], setAt] = useState([Infinity, Infinity]);
  const [shown, setShown] = useState(0);
  const [names = [], ...rows] = grid;
  const mixes = mixesOf();
  const [rowMix, columnMix] = mixes[shown % mixes.length] ?? [];
  const faultyRow = status.value.is === 'failed' ? (status.value.problem.line ?? 0) - 1 : -1;
  // Without a cell in focus, the last row or column is the one to remove.
  const row = atRow >= 1 && atRow <= rows.length ? atRow : rows.length;
  const column = atColumn >= 1 && atColumn < names.length ? atColumn : names.length - 1;

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.target instanceof HTMLInputElement) || event.isComposing) return;
    const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    const step = stepFor(event, event.target);
    if (letter === 'z' || letter === 'y') (letter === 'y' || event.shiftKey ? redo : undo)();
    else if (!step) return;
    event.preventDefault();
    if (step)
      table.current?.rows[atRow + step[0]]?.cells[atColumn + step[1]]?.querySelector('input')?.select();
  }

  function onTablePaste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (!/[\t\n[]/.test(text.trim())) return;
    event.preventDefault();
    onPaste(text, edit);
  }

  const field = (r: number, c: number, label: string) => (
    <input
      {...verbatim}
      aria-label={label}
      value={grid[r]?.[c]}
      style={{ '--letters': Math.max(grid[r]?.[c]?.length ?? 0, 3) }}
      onFocus={() => setAt([r, c])}
      onInput={(event) => edit(withCell(grid, r, c, event.currentTarget.value), `${r},${c}`)}
    />
  );

  return (
    <div class="matrix">
      <div class="scroll">
        <table ref={table} onKeyDown={onKeyDown} onPaste={onTablePaste}>
          <tbody>
            <tr>
              <td />
              {names.slice(1).map((_, c) => (
                <td class="name player1">{field(0, c + 1, `Name of column ${c + 1}`)}</td>
              ))}
            </tr>
            {rows.map(([name, ...cells], r) => (
              <tr class={r + 1 === faultyRow ? 'faulty' : ''}>
                <td class="name player0">{field(r + 1, 0, `Name of row ${r + 1}`)}</td>
                {cells.map((_, c) => {
                  const [forRow, forColumn] = replies[r]?.[c] ?? [];
                  return (
                    <td class={`payoff ${forRow ? 'best0' : ''} ${forColumn ? 'best1' : ''}`}>
                      {field(r + 1, c + 1, `${name} against ${names[c + 1]}`)}
                    </td>
                  );
                })}
                <Share of={rowMix?.[r]} player={0} />
              </tr>
            ))}
            <tr>
              <td />
              {names.slice(1).map((_, c) => (
                <Share of={columnMix?.[c]} player={1} />
              ))}
            </tr>
          </tbody>
        </table>
      </div>
      <p class="legend">
        <span class="best0">Row’s best reply</span>
        <span class="best1">Column’s best reply</span>
        {mixes.length > 1 ? (
          <button class="link" onClick={() => setShown((shown + 1) % mixes.length)}>
            Margins: equilibrium {(shown % mixes.length) + 1} of {mixes.length} ›
          </button>
        ) : (
          <span>Margins: how often to play each</span>
        )}
      </p>
      {notes(edit)}
      <div class="row tools">
        <div class="stepper">
          <IconButton
            icon="minus"
            label={`Remove row ${row}`}
            disabled={rows.length < 2}
            onClick={() => edit(grid.toSpliced(row, 1))}
          />
          Row
          <IconButton
            icon="plus"
            label="Add a row"
            disabled={rows.length >= mostStrategies}
            onClick={() => edit(withRow(grid))}
          />
        </div>
        <div class="stepper">
          <IconButton
            icon="minus"
            label={`Remove column ${column}`}
            disabled={names.length < 3}
            onClick={() => edit(grid.map((cells) => cells.toSpliced(column, 1)))}
          />
          Column
          <IconButton
            icon="plus"
            label="Add a column"
            disabled={names.length > mostStrategies}
            onClick={() => edit(withColumn(grid))}
          />
        </div>
        <span>
          <IconButton icon="undo" label="Undo" disabled={!canUndo} onClick={undo} />
          <IconButton icon="redo" label="Redo" disabled={!canRedo} onClick={redo} />
        </span>
        {tools}
      </div>
      <p class="aside">
        A cell is what Row wins, such as 2/3, or what each gets, such as (3, 2). Paste a table from a
        spreadsheet into any cell.
      </p>
    </div>
  );
}
