// Fields that are made from the solver's table of options, so that a new option needs no work here.
import type { Option } from '../core/protocol';
import { optionsOf } from '../model/catalogue';
import { commandsOf } from '../model/question';
import { declared } from '../model/solving';
import { change, question, setOptions } from '../model/workspace';
import { Switch } from '../shell/Choices';

/** Fields hold names and numbers, which a phone must not correct. */
export const verbatim = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const;

const offered = (): Option[] => optionsOf(question.value.command, question.value.file);

/** Gives an option a value, or none, and takes away those that cannot go with it. */
export function choose(name: string, value: string | undefined): void {
  const own = offered().find((option) => option.name === name);
  const rivals = offered().filter(
    (other) => other.excludes.includes(name) || own?.excludes.includes(other.name),
  );
  const dropped = value === undefined ? [] : rivals.map((rival) => [rival.name, undefined]);
  setOptions({ ...Object.fromEntries(dropped), [name]: value });
}

/** One option serves every kind of file, but each kind has its own concepts. */
const conceptTitles: Record<string, Record<string, string>> = {
  matrix: {
    '': 'Equilibria, or the value',
    nash: 'Every Nash equilibrium',
    correlated: 'Correlated equilibrium',
    coarse: 'Coarse correlated equilibrium',
    pareto: 'Pareto efficiency',
    stackelberg: 'Leader and follower (Stackelberg)',
    ess: 'Evolutionarily stable strategies',
    bargaining: 'Nash bargaining',
    threat: 'Threats and side payments',
  },
  coalitions: { '': 'Shapley value', banzhaf: 'Banzhaf index', core: 'The core', nucleolus: 'Nucleolus' },
  rules: { '': 'Best play', combinatorial: 'Combinatorial value' },
};

function Menu({ option, value }: { option: Option; value: string }) {
  const others = option.choices.filter((choice) => choice !== option.usual);
  const titles = new Map(
    option.name === 'concept'
      ? Object.entries(conceptTitles[question.value.tab] ?? {})
      : [['', option.usual || 'automatic'], ...others.map((choice): [string, string] => [choice, choice])],
  );
  const shown = value === option.usual ? '' : value;
  if (!titles.has(shown)) titles.set(shown, shown);
  return (
    <select value={shown} onChange={(event) => choose(option.name, event.currentTarget.value || undefined)}>
      {[...titles].map(([choice, title]) => (
        <option key={choice} value={choice}>
          {title}
        </option>
      ))}
    </select>
  );
}

/** Nothing, if the question's command has no such option. Without a label, the option's help serves. */
export function OptionField({ name, label, example }: { name: string; label?: string; example?: string }) {
  const option = offered().find((each) => each.name === name);
  if (!option) return null;
  const value = question.value.options[name];
  const title = label ?? option.help;
  if (option.type === 'flag')
    return (
      <Switch
        label={title}
        isOn={value !== undefined}
        onChange={(isOn) => choose(name, isOn ? '' : undefined)}
      />
    );
  return (
    <label class="field">
      <span>
        {title} {!label && <code>--{name}</code>}
      </span>
      {option.type === 'choice' ? (
        <Menu option={option} value={value ?? ''} />
      ) : (
        <input
          {...verbatim}
          value={value ?? ''}
          placeholder={example ?? option.usual}
          onInput={(event) => choose(name, event.currentTarget.value || undefined)}
        />
      )}
    </label>
  );
}

/** Every option that the form has no field of its own for. */
export function MoreOptions({ except, title = 'More options' }: { except: string[]; title?: string }) {
  const rest = offered().filter(({ name }) => !except.includes(name));
  const set = rest.filter(({ name }) => name in question.value.options).length;
  return (
    <details class="fold">
      <summary>
        {title} {set > 0 && <span class="badge">{set} set</span>}
      </summary>
      <div class="more">
        {rest.map(({ name }) => (
          <OptionField key={name} name={name} />
        ))}
      </div>
    </details>
  );
}

const questions: Record<string, string> = {
  solve: 'What is best play?',
  stats: 'How large is the game?',
  check: 'How good is my strategy?',
};

export function AskField() {
  const { tab, command } = question.value;
  return (
    <>
      <label class="field">
        <span>Ask</span>
        <select value={command} onChange={(event) => change({ command: event.currentTarget.value })}>
          {commandsOf(tab).map((name) => (
            <option key={name} value={name}>
              {questions[name]}
            </option>
          ))}
        </select>
      </label>
      <OptionField
        name="strategy"
        label="Strategy"
        example={
          { matrix: '1/2, 1/2', tree: 'JSON, as in the answer' }[String(tab)] ?? 'an expression for the move'
        }
      />
    </>
  );
}

export function Parameters() {
  const { parameters, tab } = question.value;
  if (declared.value.length === 0) return null;
  const given = new Map(Object.entries(parameters));
  return (
    <fieldset class="parameters">
      <legend>
        {tab === 'rules' ? 'Parameters: try a value, or a range such as 1..20' : 'Amounts, if you know them'}
      </legend>
      {declared.value.map(([name, usual]) => (
        <label key={name}>
          <var>{name}</var> =
          <input
            {...verbatim}
            value={given.get(name) ?? usual}
            placeholder={usual || 'any'}
            size={Math.min(Math.max((given.get(name) ?? usual).length + 1, 5), 20)}
            onInput={({ currentTarget }) =>
              change({ parameters: { ...parameters, [name]: currentTarget.value } })
            }
          />
        </label>
      ))}
    </fieldset>
  );
}
