import { reader } from '../core/engine';
import type { Answer, Block } from '../core/protocol';
import { handFor } from '../model/cards';
import { canPlay, withOptions } from '../model/request';
import { askAbout, type Solved } from '../model/solving';
import { setOptions } from '../model/workspace';
import { Icon } from '../shell/Icon';
import { Blocks, cut } from './Blocks';
import { Notation } from './Notation';
import { Picture } from './Picture';
import { Asked } from './Work';

const heapsInStrip = 59;
/** A longer verdict is set like any other paragraph. */
const longestHeadline = 220;

/** Which single heaps are won and lost, whatever the heaps in the question are. */
async function stripFor({ request }: Solved) {
  const options = request.options.filter(([name]) => ['take', 'octal', 'rule', 'misere'].includes(name));
  const more = String(heapsInStrip);
  const listing = withOptions(
    { command: 'nim', words: [], options },
    ['up-to', more],
    ['search', more],
    ['json', ''],
  );
  const answer: Answer = JSON.parse((await reader.ask('run', listing)).text);
  return answer.table ?? [];
}

function Strip({ result }: { result: Solved }) {
  return (
    <Asked about={[result]} ask={() => stripFor(result)}>
      {(heaps) => (
        <figure class="strip">
          <ol>
            {heaps.map(({ heap, outcome }) => (
              <li key={heap} class={outcome}>
                {heap}
                <span class="unseen"> is a {outcome}</span>
              </li>
            ))}
          </ol>
          <figcaption>
            From a single heap, the player to move <span class="win">wins</span> or{' '}
            <span class="loss">loses</span>.
          </figcaption>
        </figure>
      )}
    </Asked>
  );
}

const isParagraph = (block: Block): block is Block & { text: string } => block.type === 'paragraph';
const openHand = (row: string, dealer: string) =>
  setOptions({ hand: handFor(row), dealer, removal: undefined });

/** The solver first says what it read, and then its verdict. */
export function leadsOf({ answer, summary }: Solved) {
  const [opening, second] = summary.filter(isParagraph);
  const isHeadline = !answer.sweep && (second?.text.length ?? 0) <= longestHeadline;
  return { opening, verdict: isHeadline ? second : undefined };
}

export function Summary({ result, onPlay }: { result: Solved; onPlay: () => void }) {
  const { answer, summary, question } = result;
  const { opening, verdict } = leadsOf(result);
  const checks = [
    ...(answer.confirmed ?? []).map((text) => `Verified: ${text}`),
    ...(answer.unconfirmed ?? []).map((text) => `Not verified: ${text}`),
  ];
  return (
    <>
      {opening && (
        <p class="scene">
          <Notation text={cut(opening.text)} />
        </p>
      )}
      {verdict && (
        <p class="verdict">
          <Notation text={verdict.text} />
        </p>
      )}
      <Blocks
        blocks={summary.filter((block) => block !== opening && block !== verdict)}
        onCell={answer.kind === 'blackjack' ? openHand : undefined}
      />
      {checks.map((text) => (
        <p class="check">{text}</p>
      ))}
      {answer.kind === 'nim' && <Strip result={result} />}
      {(answer.sweep || ['tree', 'coalitions'].includes(answer.kind) || question.options.concept) && (
        <Asked about={[result]} ask={() => askAbout(result, 'picture', { format: 'svg' })}>
          {({ text }) => <Picture svg={text} />}
        </Asked>
      )}
      {canPlay(question) && !answer.sweep && (
        <button class="invite" onClick={onPlay}>
          <Icon name="play" />
          Play against the solution
        </button>
      )}
    </>
  );
}
