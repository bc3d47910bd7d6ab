// Work in progress, and views that need more of it.
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Engine, problemOf, Stopped } from '../core/engine';
import type { Problem } from '../core/protocol';
import { isFresh } from '../model/solving';
import { ProblemBox } from './Problem';

export function WorkBar({ engine }: { engine: Engine }) {
  if (!engine.isBusy.value) return null;
  const { stage = 'working', unit = '', done = 0, total = 0, memory = 0 } = engine.progress.value ?? {};
  const isKnown = total >= done && done > 0;
  const amount = isKnown ? `${Math.floor((100 * done) / total)}%` : `${done.toLocaleString('en')} ${unit}`;
  return (
    <div class="work">
      <div>
        <span class="stage">{stage}…</span> {done > 0 && `${amount}, ${Math.round(memory / 2 ** 20)} MiB`}
        {isKnown ? (
          <progress aria-label="Progress" value={done} max={total} />
        ) : (
          <progress aria-label="Progress" />
        )}
        {engine.note.value && <p class="aside">{engine.note.value}</p>}
      </div>
      <button onClick={() => engine.stop()}>Stop</button>
    </div>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <div class="empty">{children}</div>;
}

interface Props<Value> {
  /** It is asked again when one of these changes. */
  about: unknown[];
  ask: () => Promise<Value>;
  /** The heading over a refusal. Without one, nothing is shown then. */
  failure?: string;
  children: (value: Value) => ComponentChildren;
}

/** Shows what the solver says when asked. The last reply stays until the next one comes. */
export function Asked<Value>({ about, ask, failure, children }: Props<Value>) {
  const [reply, setReply] = useState<{ value?: Value; problem?: Problem; wasStopped?: boolean }>({});
  const [tries, setTries] = useState(0);
  const mayAsk = isFresh.value;
  useEffect(() => {
    let isWanted = true;
    if (mayAsk)
      ask().then(
        (value) => isWanted && setReply({ value }),
        (error) =>
          isWanted &&
          setReply(error instanceof Stopped ? { wasStopped: true } : { problem: problemOf(error) }),
      );
    return () => (isWanted = false);
  }, [...about, tries, mayAsk]);

  if (reply.value !== undefined) return <>{children(reply.value)}</>;
  if (!failure) return null;
  if (reply.problem?.code === 'bad_input')
    return (
      <Empty>
        <h2>{failure}</h2>
        <p class="sentence">{reply.problem.message}.</p>
      </Empty>
    );
  if (reply.problem) return <ProblemBox title={failure} problem={reply.problem} />;
  return reply.wasStopped ? (
    <Empty>
      <p>Stopped.</p>
      <button onClick={() => setTries(tries + 1)}>Try again</button>
    </Empty>
  ) : null;
}
