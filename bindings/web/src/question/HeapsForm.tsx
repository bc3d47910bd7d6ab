import { optionsOf } from '../model/catalogue';
import { change, question, setOptions } from '../model/workspace';
import { MoreOptions, OptionField, verbatim } from './Options';

const gameTitles: Record<string, string> = {
  kayles: 'Kayles',
  'dawsons-chess': 'Dawson’s chess',
  'dawsons-kayles': 'Dawson’s Kayles',
  officers: 'Officers',
  treblecross: 'Treblecross',
  grundy: 'Grundy’s game',
  squares: 'Subtract a square',
};

/** The rules that need a field of their own, and what it starts with. */
const written: Record<string, string> = { take: '1, 2, 3', octal: '0.77' };

export function HeapsForm() {
  const { text, options } = question.value;
  const named = optionsOf('nim').find(({ name }) => name === 'rule')?.choices ?? [];
  const rule = options.rule ?? Object.keys(written).find((name) => name in options) ?? '';
  function chooseRule(next: string) {
    const chosen = next in written ? { [next]: written[next] } : { rule: next || undefined };
    setOptions({ take: undefined, octal: undefined, rule: undefined, ...chosen });
  }
  return (
    <>
      <label class="field large">
        <span>Heaps, with spaces between them</span>
        <input
          {...verbatim}
          value={text}
          placeholder="3 4 5, or 10^100"
          onInput={(event) => change({ text: event.currentTarget.value })}
        />
      </label>
      <div class="fields">
        <label class="field">
          <span>A move</span>
          <select value={rule} onChange={(event) => chooseRule(event.currentTarget.value)}>
            <option value="">Takes any amount (Nim)</option>
            <option value="take">Takes certain amounts</option>
            <option value="octal">Follows an octal code</option>
            <optgroup label="Is as in">
              {named.map((name) => (
                <option key={name} value={name}>
                  {gameTitles[name] ?? name}
                </option>
              ))}
            </optgroup>
          </select>
        </label>
        {rule in written && (
          <label class="field">
            <span>{rule === 'take' ? 'Amounts, such as 1,5,8 or 1..3' : 'Octal code'}</span>
            <input
              {...verbatim}
              value={options[rule]}
              onInput={(event) => setOptions({ [rule]: event.currentTarget.value })}
            />
          </label>
        )}
      </div>
      <OptionField name="misere" label="Whoever moves last loses (misère)" />
      <MoreOptions except={['take', 'octal', 'rule', 'misere']} />
    </>
  );
}
