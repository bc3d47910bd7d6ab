import { leadsOf } from '../answer/Summary';
import { solved, status } from '../model/solving';
import { Icon } from '../shell/Icon';

const showAnswer = () => document.querySelector('.answer')?.scrollIntoView({ behavior: 'smooth' });

/** On a phone the answer is below the question, so its gist stays in view and leads down to it. */
export function Glance() {
  const now = status.value;
  const verdict = now.is === 'done' && solved.value ? leadsOf(solved.value).verdict?.text : undefined;
  const otherwise = ['waiting', 'reading', 'working'].includes(now.is) ? 'Solving…' : 'See below';
  return (
    <button class={`glance ${now.is}`} onClick={showAnswer}>
      <span class="sentence">{now.is === 'failed' ? now.problem.message : (verdict ?? otherwise)}</span>
      <Icon name="down" />
    </button>
  );
}
