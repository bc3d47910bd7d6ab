// The solver's paragraphs and tables, a page at a time where they are long.
import { useState } from 'preact/hooks';
import type { Block, Cell, Table } from '../core/protocol';
import { Notation } from './Notation';

export const rowsPerPage = 100;
const columnsPerPage = 32;
const blocksPerPage = 60;
/** Laying out more text than this in one place would make the page stall. */
const mostCharacters = 20_000;
/** A cell longer than this may wrap. */
const longCell = 28;

export const cut = (text: string, most = mostCharacters): string =>
  text.length > most ? `${text.slice(0, most)} … (cut here; a download has all of it)` : text;

interface PagerProps {
  what: string;
  first: number;
  count: number;
  /** Unknown for a table that is made as it is read. */
  total?: number;
  hasMore: boolean;
  onTurn: (by: number) => void;
}

export function Pager({ what, first, count, total, hasMore, onTurn }: PagerProps) {
  if (first === 0 && !hasMore) return null;
  const [from, to, all] = [first + 1, first + count, total].map((number) => number?.toLocaleString('en'));
  return (
    <div class="row pager">
      <button disabled={first === 0} onClick={() => onTurn(-1)} aria-label={`Earlier ${what.toLowerCase()}`}>
        ‹
      </button>
      <button disabled={!hasMore} onClick={() => onTurn(1)} aria-label={`Later ${what.toLowerCase()}`}>
        ›
      </button>
      <span>
        {what} {from} to {to} {all && `of ${all}`}
      </span>
    </div>
  );
}

function usePage(what: string, total: number, size: number) {
  const [page, setPage] = useState(0);
  const first = page * size < total ? page * size : 0;
  const end = Math.min(first + size, total);
  const turn = (by: number) => setPage(first / size + by);
  const pager = (
    <Pager what={what} first={first} count={end - first} total={total} hasMore={end < total} onTurn={turn} />
  );
  return { first, end, pager };
}

export const textIn = (cell: Cell = ''): string => (typeof cell === 'string' ? cell : cell.text);

interface TableProps {
  table: Table;
  /** Makes a button of every cell but those of the first column. */
  onCell?: (row: string, column: string) => void;
}

export function TableView({ table: { caption, header, rows, alignment }, onCell }: TableProps) {
  const width = rows.reduce((most, row) => Math.max(most, row.length), header.length);
  const down = usePage('Rows', rows.length, rowsPerPage);
  const across = usePage('Columns', width - 1, columnsPerPage);
  const columns = [0, ...Array.from({ length: across.end - across.first }, (_, at) => across.first + at + 1)];
  const align = (column: number) => `align-${alignment[column] ?? alignment.at(-1) ?? 'l'}`;

  function cellAt(row: Cell[], column: number) {
    const cell = row[column] ?? '';
    const text = textIn(cell);
    const [rowName, columnName = ''] = [textIn(row[0]), header[column]];
    const tone = typeof cell === 'string' ? '' : `tone-${cell.tone}`;
    return (
      <td class={`${align(column)} ${tone} ${text.length > longCell ? 'long' : ''}`}>
        {onCell && column > 0 ? (
          <button
            aria-label={`${rowName} against ${columnName}: ${text}`}
            onClick={() => onCell(rowName, columnName)}
          >
            {text}
          </button>
        ) : (
          <Notation text={cut(text, 1000)} />
        )}
      </td>
    );
  }

  return (
    <div class={onCell ? 'table chart' : 'table'}>
      {caption && (
        <p class="aside">
          <Notation text={cut(caption)} />
        </p>
      )}
      <div class="scroll" tabIndex={0}>
        <table>
          {header.length > 0 && (
            <thead>
              <tr>
                {columns.map((column) =>
                  header[column] ? <th class={align(column)}>{cut(header[column], 200)}</th> : <td />,
                )}
              </tr>
            </thead>
          )}
          <tbody>
            {rows.slice(down.first, down.end).map((row) => (
              <tr class={row.length === 0 ? 'gap' : ''}>
                {row.length === 0 ? (
                  <td colSpan={columns.length} />
                ) : (
                  columns.map((column) => cellAt(row, column))
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {down.pager}
      {across.pager}
    </div>
  );
}

function Lines({ lines }: { lines: string[] }) {
  const { first, end, pager } = usePage('Lines', lines.length, rowsPerPage);
  const shown = lines.slice(first, end).map((line) => cut(line, 2000));
  // Runs of spaces inside a line are columns, which only letters of one width keep.
  const hasColumns = shown.some((line) => /\S {2,}\S/.test(line));
  return (
    <>
      <div class={hasColumns ? 'lines fixed' : 'lines'} tabIndex={hasColumns ? 0 : undefined}>
        {shown.map((line) => (
          <div>{hasColumns ? line : <Notation text={line} />}</div>
        ))}
      </div>
      {pager}
    </>
  );
}

export function Blocks({ blocks, onCell }: { blocks: Block[]; onCell?: TableProps['onCell'] }) {
  const { first, end, pager } = usePage('Parts', blocks.length, blocksPerPage);
  return (
    <>
      {blocks.slice(first, end).map((block) => {
        if (block.type === 'table')
          return <TableView table={block} onCell={block.header[0] === 'hand' ? onCell : undefined} />;
        if (block.type === 'lines') return <Lines lines={block.lines} />;
        const Tag = block.type === 'heading' ? 'h2' : 'p';
        return (
          <Tag>
            <Notation text={cut(block.text)} />
          </Tag>
        );
      })}
      {pager}
    </>
  );
}
