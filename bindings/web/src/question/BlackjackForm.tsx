import { countOf, groupsIn, ranks, withCount } from '../model/cards';
import { optionsOf } from '../model/catalogue';
import { question, setOptions } from '../model/workspace';
import { Choices } from '../shell/Choices';
import { MoreOptions, OptionField } from './Options';

/** More cards than this have gone bust, whatever they are. */
const longestHand = 22;

function RankButtons(props: {
  label: (rank: string) => string;
  chosen?: string;
  onChoose: (rank: string) => void;
}) {
  return (
    <div class="ranks">
      {ranks.map((rank) => (
        <button
          key={rank}
          aria-label={props.label(rank)}
          aria-pressed={props.chosen === undefined ? undefined : rank === props.chosen}
          onClick={() => props.onChoose(rank)}
        >
          {rank}
        </button>
      ))}
    </div>
  );
}

function Felt({ asksDealer }: { asksDealer: boolean }) {
  const { hand, dealer } = question.value.options;
  const cards = groupsIn(hand).flatMap(([rank, count]) =>
    Array.from({ length: Math.min(count, longestHand) }, () => rank),
  );
  const upCard = asksDealer ? (groupsIn(dealer)[0]?.[0] ?? '') : 'A';
  return (
    <div class="felt">
      <fieldset>
        <legend>The dealer shows</legend>
        <div class="hand">
          <span class={`card ${upCard ? '' : 'missing'}`}>{upCard}</span>
          <span class="card back" />
        </div>
        {asksDealer && (
          <RankButtons
            label={(rank) => `The dealer shows ${rank}`}
            chosen={upCard}
            onChoose={(rank) => setOptions({ dealer: rank })}
          />
        )}
      </fieldset>
      <fieldset>
        <legend>You hold {cards.length > 0 && <small>(click a card to take it back)</small>}</legend>
        <div class="hand">
          {cards.map((rank, at) => (
            <button
              class="card"
              aria-label={`Take back ${rank}`}
              onClick={() => setOptions({ hand: cards.toSpliced(at, 1).join(',') })}
            >
              {rank}
            </button>
          ))}
          <span class="card missing" />
        </div>
        <RankButtons
          label={(rank) => `Add ${rank} to your hand`}
          onChoose={(rank) => setOptions({ hand: [...cards, rank].slice(0, longestHand).join(',') })}
        />
      </fieldset>
    </div>
  );
}

function RankCounts({ option, legend }: { option: string; legend: string }) {
  const list = question.value.options[option];
  return (
    <fieldset class="counts">
      <legend>{legend}</legend>
      {ranks.map((rank) => (
        <label key={rank}>
          {rank}
          <input
            inputMode="numeric"
            placeholder="0"
            value={countOf(list, rank) || ''}
            onInput={({ currentTarget: { value } }) =>
              setOptions({ [option]: withCount(list, rank, Number(value.replace(/\D/g, '').slice(0, 7))) })
            }
          />
        </label>
      ))}
    </fieldset>
  );
}

const chooseShoe = (next: string) =>
  setOptions(
    next === 'counted'
      ? {
          decks: undefined,
          seen: undefined,
          shoe: ranks.map((rank) => `${rank}x${rank === '10' ? 8 : 2}`).join(','),
        }
      : { decks: next, shoe: undefined },
  );

function Shoe() {
  const { shoe, seen, decks = '6' } = question.value.options;
  const chosen = shoe === undefined ? decks : 'counted';
  const sizes = [...new Set(['1', '2', '4', '6', '8', decks])].filter((size) => size !== 'infinite');

  return (
    <>
      <div class="fields short">
        <label class="field">
          <span>The shoe</span>
          <select value={chosen} onChange={(event) => chooseShoe(event.currentTarget.value)}>
            {sizes.map((size) => (
              <option key={size} value={size}>
                {size} {size === '1' ? 'deck' : 'decks'}
              </option>
            ))}
            <option value="infinite">Infinite</option>
            <option value="counted">Counted cards</option>
          </select>
        </label>
        <OptionField name="stake" label="Stake" example="1, 10 or x" />
      </div>
      {shoe !== undefined ? (
        <RankCounts option="shoe" legend="Cards not yet seen, the dealer’s face-down one too" />
      ) : (
        <details class="fold">
          <summary>Other cards that have been seen {seen && <span class="badge">set</span>}</summary>
          <RankCounts option="seen" legend="How many of each have left the shoe" />
        </details>
      )}
    </>
  );
}

export function BlackjackForm() {
  const { options } = question.value;
  const mode = 'insurance' in options ? 'insurance' : 'hand' in options ? 'hand' : 'round';
  const houseRules = optionsOf('blackjack')
    .filter(({ excludes }) => excludes.includes('insurance'))
    .map(({ name }) => name);
  function chooseMode(next: typeof mode) {
    const cleared = [
      'insurance',
      'hand',
      'dealer',
      'removal',
      'dealer-table',
      'distribution',
      ...(next === 'insurance' ? houseRules : []),
    ];
    const set = {
      hand: { hand: options.hand || '10,6', dealer: '10' },
      round: {},
      insurance: { insurance: '' },
    };
    setOptions({ ...Object.fromEntries(cleared.map((name) => [name, undefined])), ...set[next] });
  }
  const ownFields = ['hand', 'dealer', 'insurance', 'seen', 'shoe', 'stake'];
  return (
    <>
      <Choices
        label="Question"
        choices={[
          ['hand', 'One hand'],
          ['round', 'Whole strategy'],
          ['insurance', 'Insurance'],
        ]}
        chosen={mode}
        onChoose={chooseMode}
      />
      {mode !== 'round' && <Felt asksDealer={mode === 'hand'} />}
      <Shoe />
      {mode !== 'insurance' && (
        <MoreOptions
          title="The casino’s rules"
          except={optionsOf('blackjack')
            .map(({ name }) => name)
            .filter((name) => !houseRules.includes(name))}
        />
      )}
      <MoreOptions except={[...ownFields, ...houseRules]} />
    </>
  );
}
