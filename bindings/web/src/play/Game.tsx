import { useEffect, useRef, useState } from 'preact/hooks';
import { Notation } from '../answer/Notation';
import type { PlayState } from '../core/protocol';
import { preference } from '../model/storage';
import { verbatim } from '../question/Options';
import { Switch } from '../shell/Choices';
import { Icon } from '../shell/Icon';
import { Board, Key } from './Board';
import { covers, heapsPlan, type Move, movesOf, type Place } from './moves';
import type { Scene, Sitting } from './sitting';

const showsValues = preference<boolean>('shows-values', false);
/** With this many moves some may be missing from the buttons, so one can also be typed. */
const mostButtons = 100;
const mostLogged = 200;

/** The last paragraph of the position in words, without its list of moves: how it ended, or the earnings. */
function remarkIn({ text }: PlayState): string {
  const last = text.trim().split('\n\n').at(-1) ?? '';
  return last.replaceAll('\n', ' ').replace(/\s*(You may play|Type take\().*/, '');
}

/** What has happened since the person's last move, that move included. */
const newsIn = ({ log }: PlayState): string =>
  log
    .slice(
      Math.max(
        log.findLastIndex(({ own }) => own),
        0,
      ),
    )
    .slice(-6)
    .map(({ text }) => text)
    .join(' ');

function MoveButtons({ moves, onMove }: { moves: Move[]; onMove: (name: string) => void }) {
  function playTyped(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    onMove(String(new FormData(event.currentTarget).get('move')));
    event.currentTarget.reset();
  }
  return (
    <>
      <div class="moves" role="group" aria-label="Your moves">
        {moves.slice(0, mostButtons).map(({ name, worth }) => (
          <button class={worth?.tone} onClick={() => onMove(name)}>
            {name}
            {worth && (
              <small>
                <Notation text={worth.words} />
              </small>
            )}
          </button>
        ))}
      </div>
      {moves.length >= mostButtons && (
        <form class="row" onSubmit={playTyped}>
          <input
            {...verbatim}
            name="move"
            aria-label="Any move"
            placeholder={`Any move, as in ${moves[0]?.name}`}
          />
          <button>Play it</button>
        </form>
      )}
    </>
  );
}

function Review({ state: { mistakes, log, secret } }: { state: PlayState }) {
  if (secret || !log.some(({ own }) => own)) return null;
  return (
    <div class="review">
      {mistakes.length === 0 && <p>You made no mistake: no other move would have been worth more.</p>}
      {mistakes.slice(0, 3).map(({ turn, text }) => (
        <p key={turn}>
          <Notation text={text} />
        </p>
      ))}
    </div>
  );
}

const fitting = (moves: Move[], cells: Place[]) =>
  moves.filter(({ places }) => cells.every((cell, at) => covers(places[at], cell)));

export function Game({
  sitting,
  scene,
  onSit,
}: {
  sitting: Sitting;
  scene: Scene;
  onSit: (seat: string) => void;
}) {
  const { state, before } = scene;
  const plan = sitting.question.tab === 'nim' ? heapsPlan : scene.plan;
  const [[pickedIn, picks], setPicks] = useState<[PlayState, Place[]]>([state, []]);
  const picked = pickedIn === state ? picks : [];
  const status = useRef<HTMLDivElement>(null);

  const moves = fitting(movesOf(state, plan, showsValues.value ? sitting.values.value : undefined), picked);
  const hasMoved = state.log.some(({ own }) => own);
  const hasPieces = plan?.variables.some(
    ({ holds_players, by_player }) => holds_players && by_player.length > 0,
  );

  useEffect(() => {
    if (showsValues.value && !state.over) void sitting.showValues();
  }, [state, showsValues.value]);
  // The button that was pressed may be gone, and the keyboard must not be left at the top of the page.
  useEffect(() => {
    if (before && document.activeElement === document.body) status.current?.focus({ preventScroll: true });
  }, [state]);

  const play = (move: string) => void sitting.turn({ move });
  function pick(cell: Place) {
    const [only, ...others] = fitting(moves, [...picked, cell]);
    if (only && others.length === 0) play(only.name);
    else setPicks([state, [...picked, cell]]);
  }

  return (
    <div class="game">
      <div class="row controls">
        <label class="seat">
          You are {hasPieces && <Key player={state.seat} players={state.players} />}
          <select value={state.seat} onChange={(event) => onSit(event.currentTarget.value)}>
            {state.players.map((player) => (
              <option key={player}>{player}</option>
            ))}
          </select>
        </label>
        <Switch
          label="Show values"
          isOn={showsValues.value}
          onChange={(isOn) => (showsValues.value = isOn)}
        />
      </div>
      <div class={state.over ? 'news over' : 'news'} ref={status} tabIndex={-1} aria-live="polite">
        <p class="turn">{state.over ? <Notation text={remarkIn(state)} /> : 'Your move'}</p>
        <p>
          <Notation text={`${newsIn(state)} ${state.over ? '' : remarkIn(state)}`} />
        </p>
      </div>
      {plan && (
        <Board
          plan={plan}
          state={state}
          before={before}
          moves={moves}
          picked={picked}
          onPick={pick}
          onMove={play}
        />
      )}
      {picked.length > 0 && (
        <p class="aside">
          Now finish the move, or{' '}
          <button class="link" onClick={() => setPicks([state, []])}>
            choose again
          </button>
          .
        </p>
      )}
      {state.over ? <Review state={state} /> : <MoveButtons moves={moves} onMove={play} />}
      <p class="hint" aria-live="polite">
        <Notation text={sitting.hint.value} />
      </p>
      <div class="row helps">
        <button disabled={!hasMoved || state.secret} onClick={() => void sitting.turn({ undo: true })}>
          <Icon name="undo" />
          Undo
        </button>
        <button disabled={state.over} onClick={() => void sitting.showHint()}>
          <Icon name="hint" />
          Hint
        </button>
        <button
          class={state.over ? 'primary' : ''}
          onClick={() => (state.had_chance || state.secret ? onSit(sitting.seat) : void sitting.rewind())}
        >
          <Icon name="restart" />
          Restart
        </button>
      </div>
      {state.log.length > 0 && (
        <details class="fold">
          <summary>Moves so far</summary>
          <ol class="log" start={Math.max(state.log.length - mostLogged, 0) + 1}>
            {state.log.slice(-mostLogged).map(({ text }) => (
              <li>{text}</li>
            ))}
          </ol>
        </details>
      )}
    </div>
  );
}
