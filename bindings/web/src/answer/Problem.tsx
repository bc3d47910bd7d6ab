import type { Problem } from '../core/protocol';
import { optionsOf } from '../model/catalogue';
import { question } from '../model/workspace';
import { cut } from './Blocks';

type Fix = (option: string, value: string) => void;

/** A name that the message quotes keeps its case. */
const asSentence = (text: string): string =>
  cut(
    text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()),
    2000,
  );

/** A button for each option that the message suggests, such as `--comma decimal`. */
function Fixes({ text, onFix }: { text: string; onFix?: Fix }) {
  const { command, file, options } = question.value;
  const fixes = optionsOf(command, file).flatMap(({ name, type, choices }) =>
    (type === 'flag' && !(name in options) ? [''] : choices)
      .filter((choice) =>
        text
          .match(/--[\w-]+( [\w.]*\w)?/g)
          ?.some((said) => `${said} `.startsWith(`--${name} ${choice}`.trim() + ' ')),
      )
      .map((choice) => ({ name, choice })),
  );
  if (!onFix || fixes.length === 0) return null;
  return (
    <div class="row">
      {fixes.map(({ name, choice }) => (
        <button key={name + choice} onClick={() => onFix(name, choice)}>
          {choice ? `Use ${name}: ${choice}` : `Use ${name}`}
        </button>
      ))}
    </div>
  );
}

const titles = {
  bad_input: 'Something needs fixing',
  limit: 'This is too large',
  unsupported: 'This kind of game is not solved',
  internal: 'Something went wrong in whowins',
};

export function ProblemBox({ problem, title, onFix }: { problem: Problem; title?: string; onFix?: Fix }) {
  const { code, message, line, excerpt, notes = [] } = problem;
  const hint = problem.out_of_memory
    ? 'a web page has only so much memory; try smaller parameters, or the whowins program. Your text is unchanged'
    : problem.hint;
  return (
    <div class={`problem ${code}`} role="alert">
      <h2>
        {title ?? titles[code]} {line ? <small>line {line}</small> : null}
      </h2>
      <p>{asSentence(message)}.</p>
      {excerpt && <pre tabIndex={0}>{excerpt.trimEnd()}</pre>}
      {notes.map((note) => (
        <p class="aside">{cut(note, 2000)}</p>
      ))}
      {hint && (
        <p>
          <b>Hint:</b> {cut(hint, 2000)}
        </p>
      )}
      <Fixes text={hint} onFix={onFix} />
    </div>
  );
}

export function Warning({ text, onFix }: { text: string; onFix: Fix }) {
  return (
    <div class="warning">
      <p>{asSentence(text.replace(/^\S+:(\d+):\d+: /, 'Line $1: '))}.</p>
      <Fixes text={text} onFix={onFix} />
    </div>
  );
}
