import { signal } from '@preact/signals';
import { solver } from '../core/engine';
import { canPlay, lackOf } from '../model/request';
import { askAbout, isFresh, solve, type Solved, solved, status, unaskedTime } from '../model/solving';
import { question } from '../model/workspace';
import { PlayView } from '../play/PlayView';
import { choose } from '../question/Options';
import { Copyable } from '../shell/Copyable';
import { TabList } from '../shell/TabList';
import { Blocks, cut } from './Blocks';
import { PictureView } from './Picture';
import { ProblemBox, Warning } from './Problem';
import { Summary } from './Summary';
import { TablesView } from './Tables';
import { Asked, Empty, WorkBar } from './Work';

type View = 'answer' | 'working' | 'picture' | 'table' | 'play' | 'json';
const views: [View, string][] = [
  ['answer', 'Answer'],
  ['working', 'Working'],
  ['picture', 'Picture'],
  ['table', 'Table'],
  ['play', 'Play'],
  ['json', 'JSON'],
];
const wanted = signal<View>('answer');
const longestJson = 100_000;

function WorkingView({ result }: { result: Solved }) {
  return (
    <Asked about={[result]} ask={() => askAbout(result, 'working', {})} failure="There is no working to show">
      {({ blocks }) =>
        blocks.length > 0 ? (
          <Blocks blocks={blocks} />
        ) : (
          <Empty>The answer says all that there is to say.</Empty>
        )
      }
    </Asked>
  );
}

function JsonView({ result: { json } }: { result: Solved }) {
  return json.length > longestJson ? (
    <pre class="json">{cut(json, longestJson)}</pre>
  ) : (
    <Copyable label="the JSON" text={json} />
  );
}

/** Why there is no answer to the question as it now stands. */
function Standing() {
  const now = status.value;
  if (now.is === 'failed') return <ProblemBox problem={now.problem} onFix={choose} />;
  const lack = lackOf(question.value);
  if (lack) return <Empty>{lack}</Empty>;
  if (now.is !== 'slow' && now.is !== 'stopped' && now.is !== 'unsolved') return null;
  const said = {
    slow: `This one takes more than ${unaskedTime / 1000} seconds. You can stop it at any time.`,
    stopped: 'Stopped. Your question is unchanged.',
    unsolved: 'The question has changed.',
  };
  return (
    <Empty>
      <p>{said[now.is]}</p>
      <button class="primary" onClick={() => void solve()}>
        Solve it
      </button>
    </Empty>
  );
}

function Result({ view }: { view: Exclude<View, 'play'> }) {
  const result = solved.value;
  const Shown = {
    answer: Summary,
    working: WorkingView,
    picture: PictureView,
    table: TablesView,
    json: JsonView,
  }[view];
  return (
    <>
      <WorkBar engine={solver} />
      <Standing />
      <div aria-live={view === 'answer' ? 'polite' : 'off'}>
        {result && (
          <div class={isFresh.value ? 'result' : 'result stale'} inert={!isFresh.value}>
            {result.warnings.map((text) => (
              <Warning key={text} text={text} onFix={choose} />
            ))}
            <Shown result={result} onPlay={() => (wanted.value = 'play')} />
          </div>
        )}
      </div>
    </>
  );
}

export function AnswerPanel() {
  const offered = views.filter(([view]) => view !== 'play' || canPlay(question.value));
  const view = offered.find(([each]) => each === wanted.value)?.[0] ?? 'answer';
  return (
    <section class="panel answer" aria-label="Answer">
      <TabList
        name="view"
        label="View"
        tabs={offered}
        chosen={view}
        onChoose={(next) => (wanted.value = next)}
      />
      <div class="view" id="view-panel" role="tabpanel" aria-labelledby={`view-${view}`}>
        {view === 'play' ? <PlayView /> : <Result view={view} />}
      </div>
    </section>
  );
}
