import { useState } from 'preact/hooks';
import { isFresh, solved } from '../model/solving';
import { change, question } from '../model/workspace';
import { Choices } from '../shell/Choices';
import { MoreOptions, OptionField, verbatim } from './Options';

const reds = new Set([1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]);

/** A box of the layout. `along` counts from the zeros, and `across` in half columns from the outside bets. */
interface Box {
  title: string;
  /** Nothing for a number, whose bet depends on the kind that is chosen. */
  bet?: string;
  colour?: string;
  along: [start: number, span: number];
  across: [start: number, span: number];
}

function boxesFor(wheel = 'american'): Box[] {
  const zeros = { american: ['0', '00'], 'triple-zero': ['0', '000', '00'] }[wheel] ?? ['0'];
  const evenMoney = Object.entries({
    low: '1–18',
    even: 'Even',
    red: 'Red',
    black: 'Black',
    odd: 'Odd',
    high: '19–36',
  });
  return [
    ...zeros.map((title, at): Box => ({
      title,
      colour: 'zero',
      along: [0, 1],
      across: [2 + (6 / zeros.length) * at, 6 / zeros.length],
    })),
    ...Array.from({ length: 36 }, (_, at): Box => ({
      title: String(at + 1),
      colour: reds.has(at + 1) ? 'red' : 'black',
      along: [1 + Math.floor(at / 3), 1],
      across: [2 + 2 * (at % 3), 2],
    })),
    ...['1st', '2nd', '3rd'].flatMap((place, at): Box[] => [
      { title: `${place} col`, bet: `column:${at + 1}`, along: [13, 1], across: [2 + 2 * at, 2] },
      { title: `${place} 12`, bet: `dozen:${at + 1}`, along: [1 + 4 * at, 4], across: [1, 1] },
    ]),
    ...evenMoney.map(([bet, title], at): Box => ({
      title,
      bet,
      colour: bet,
      along: [1 + 2 * at, 2],
      across: [0, 1],
    })),
  ];
}

type Kind = 'straight' | 'split' | 'street' | 'corner' | 'six-line';
const kinds: [Kind, string][] = [
  ['straight', 'Single'],
  ['split', 'Split'],
  ['street', 'Street'],
  ['corner', 'Corner'],
  ['six-line', 'Six-line'],
];

/** The bet of this kind that covers the number, and starts there if it can. */
function betOn(kind: Exclude<Kind, 'split'>, pocket: string): string {
  const number = Number(pocket);
  const street = number - ((number - 1) % 3);
  if (kind === 'straight') return `straight:${pocket}`;
  if (number === 0) return kind === 'street' ? (pocket === '0' ? 'trio:0,1,2' : 'trio:00,2,3') : 'basket';
  if (kind === 'street') return `street:${street}`;
  if (kind === 'six-line') return `six-line:${Math.min(street, 31)}`;
  return `corner:${Math.min(street, 31) + Math.min(number - street, 1)}`;
}

export function RouletteForm() {
  const { text, options } = question.value;
  const [kind, setKind] = useState(kinds.find(([name]) => text.startsWith(name))?.[0] ?? 'straight');
  const [half, setHalf] = useState('');
  const covered = half ? [half] : (isFresh.value && solved.value?.answer.pockets) || [];

  function place({ title, bet }: Box) {
    const startsSplit = !bet && kind === 'split' && half === '';
    setHalf(startsSplit ? title : '');
    if (bet) change({ text: bet });
    else if (kind !== 'split') change({ text: betOn(kind, title) });
    else if (half && half !== title) change({ text: `split:${half},${title}` });
  }

  return (
    <>
      <Choices
        label="What a click on a number bets"
        choices={kinds}
        chosen={kind}
        onChoose={(next) => {
          setKind(next);
          setHalf('');
        }}
      />
      {kind === 'split' && (
        <p class="aside">{half ? `Now click a number next to ${half}.` : 'Click two numbers that touch.'}</p>
      )}
      <div class="layout" role="group" aria-label="The layout">
        {boxesFor(options.wheel).map((box) => (
          <button
            key={box.title}
            class={`${box.colour ?? ''} ${box.bet ? 'outside' : ''}`}
            aria-pressed={box.bet ? !half && box.bet === text : covered.includes(box.title)}
            style={{
              '--along': `${box.along[0] + 1} / span ${box.along[1]}`,
              '--across': `${box.across[0] + 1} / span ${box.across[1]}`,
              '--upward': `${9 - box.across[0] - box.across[1]} / span ${box.across[1]}`,
            }}
            onClick={() => place(box)}
          >
            {box.title}
          </button>
        ))}
      </div>
      <div class="fields short">
        <label class="field">
          <span>Bet</span>
          <input
            {...verbatim}
            value={text}
            onInput={(event) => change({ text: event.currentTarget.value })}
          />
        </label>
        <OptionField name="wheel" label="Wheel" />
        <OptionField name="stake" label="Stake" example="1, 10 or x" />
        <OptionField name="bonus" label="Bonus on a win" example="none" />
      </div>
      <MoreOptions except={['wheel', 'stake', 'bonus']} />
    </>
  );
}
