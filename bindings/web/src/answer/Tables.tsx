import { useMemo, useState } from 'preact/hooks';
import { reader } from '../core/engine';
import type { Answer, Table } from '../core/protocol';
import { stemFor, tableOffer, take } from '../model/downloads';
import { download, readCsv, writeCsv } from '../model/files';
import { isRecord } from '../model/question';
import { withOptions } from '../model/request';
import { askAbout, type Solved } from '../model/solving';
import { Icon } from '../shell/Icon';
import { Pager, rowsPerPage, TableView } from './Blocks';
import { Asked, Empty } from './Work';

const heapsListed = 500;

const tableOf = ([header = [], ...rows]: string[][]): Table => ({
  type: 'table',
  caption: '',
  header,
  rows,
  alignment: 'l',
});
const isRecords = (value: unknown): value is Record<string, unknown>[] =>
  Array.isArray(value) && value.length > 0 && value.every(isRecord);

function inWords(value: unknown, isInner = false): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object' || value === null)
    return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  const items = Object.values(value).map((item) => inWords(item, true));
  return isInner ? `(${items.join(', ')})` : items.join(', ');
}

/** A record that holds a list of records, as an information set holds its moves, takes a row for each. */
function flatten(record: Record<string, unknown>): Record<string, unknown>[] {
  const key = Object.keys(record).find((each) => isRecords(record[each]));
  if (key === undefined) return [record];
  const { [key]: inner, ...outer } = record;
  return isRecords(inner) ? inner.flatMap((item) => flatten({ ...outer, ...item })) : [];
}

/** Every list of records in the answer's JSON, as a header and rows. */
function listsIn(answer: Answer): [title: string, rows: string[][]][] {
  return Object.entries(answer).flatMap(([key, value]): [string, string[][]][] => {
    if (!isRecords(value)) return [];
    const records = value.flatMap(flatten);
    const keys = [...new Set(records.flatMap((record) => Object.keys(record)))];
    const rows = records.map((record) => keys.map((each) => inWords(record[each])));
    return [[key.replaceAll('_', ' '), [keys.map((each) => each.replaceAll('_', ' ')), ...rows]]];
  });
}

function Title({ title, onSave }: { title: string; onSave: () => void }) {
  return (
    <div class="row titled">
      <h2 class="sentence">{title}</h2>
      <button class="quiet" aria-label={`Download ${title} as CSV`} onClick={onSave}>
        <Icon name="download" />
        CSV
      </button>
    </div>
  );
}

function Listing({ title, rows, result }: { title: string; rows: string[][]; result: Solved }) {
  return (
    <>
      <Title title={title} onSave={() => download(`${stemFor(result)}-${title}.csv`, writeCsv(rows))} />
      <TableView table={tableOf(rows)} />
    </>
  );
}

/** A game's positions may be millions, so each page is asked for when it is wanted. */
function Positions({ result }: { result: Solved }) {
  const [[about, wanted], setWanted] = useState([result, 0]);
  const first = about === result ? wanted : 0;
  return (
    <Asked
      about={[result, first]}
      ask={() => askAbout(result, 'table', { first, count: rowsPerPage })}
      failure="There is no table of this"
    >
      {({ text, more }) => {
        const table = tableOf(readCsv(text));
        const turn = (by: number) => setWanted([result, first + by * rowsPerPage]);
        return (
          <>
            <Title
              title={result.answer.sweep ? 'every game' : 'every position'}
              onSave={() => void take(tableOffer(result))}
            />
            <Pager what="Rows" first={first} count={table.rows.length} hasMore={more} onTurn={turn} />
            <TableView table={table} />
          </>
        );
      }}
    </Asked>
  );
}

function Heaps({ result }: { result: Solved }) {
  const options = result.request.options.filter(([name]) => name !== 'verify');
  const listing = withOptions(
    { command: 'nim', words: [], options },
    ['up-to', String(heapsListed)],
    ['search', String(heapsListed)],
    ['table', 'heaps.csv'],
  );
  return (
    <Asked about={[result]} ask={() => reader.ask('run', listing)} failure="There is no table of this">
      {({ written }) => (
        <Listing title="single heaps" rows={readCsv(written[0]?.[1] ?? '')} result={result} />
      )}
    </Asked>
  );
}

export function TablesView({ result }: { result: Solved }) {
  const { answer } = result;
  const hasPositions = answer.kind === 'game' && !answer.strategies;
  const lists = useMemo(() => (hasPositions ? [] : listsIn(answer)), [answer]);
  if (hasPositions) return <Positions result={result} />;
  const needsHeaps = answer.kind === 'nim' && !answer.table;
  if (lists.length === 0 && !needsHeaps) return <Empty>This answer has no table.</Empty>;
  return (
    <>
      {lists.map(([title, rows]) => (
        <Listing key={title} title={title} rows={rows} result={result} />
      ))}
      {needsHeaps && <Heaps result={result} />}
    </>
  );
}
