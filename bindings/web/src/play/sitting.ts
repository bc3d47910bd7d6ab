// A game in play. The worker holds it; the seed and the turns are kept here, to replay it after a Stop.
import { batch, signal } from '@preact/signals';
import { opponent, problemOf, Refusal, Stopped } from '../core/engine';
import type { Answer, Asks, Pairs, Plan, PlayState, Problem, Request } from '../core/protocol';
import { formatOf, type Question } from '../model/question';
import { requestFor, withOptions } from '../model/request';

type Turn = Asks['turn'][0];

/** If listing every position takes longer than this many milliseconds, a search is tried instead. */
const patience = 1500;

export interface Scene {
  state: PlayState;
  /** The position before the last move, to show what changed. */
  before?: PlayState;
  plan: Plan | null;
}

function playRequest(asked: Question, declared: string[], seat: string): Request {
  const isHeaps = asked.tab === 'nim';
  const request = requestFor(asked, declared, isHeaps ? 'nim' : 'play');
  const rules = request.options.filter(
    ([name]) => !['stats', 'up-to', 'verify', 'as', 'seed'].includes(name),
  );
  const seed = String(crypto.getRandomValues(new Uint32Array(1))[0]);
  const own: Pairs = [isHeaps ? ['play', ''] : ['seed', seed]];
  if (seat) own.push(['as', seat]);
  return { ...request, options: [...rules, ...own] };
}

export class Sitting {
  readonly scene = signal<Scene | undefined>(undefined);
  readonly values = signal<Answer | undefined>(undefined);
  readonly hint = signal('');
  readonly trouble = signal<Problem | 'stopped' | undefined>(undefined);
  private request: Request;
  private readonly turns: Turn[] = [];
  private isWorking = false;

  constructor(
    readonly question: Question,
    declared: string[],
    readonly seat: string,
  ) {
    this.request = playRequest(question, declared, seat);
  }

  /** Starts the game, or goes on with it after a Stop. */
  resume(): Promise<void> {
    return this.turn({});
  }

  turn(turn: Turn): Promise<void> {
    return this.work(async () => {
      const last = this.scene.value;
      const plan = last?.plan ?? (this.request.file ? (await opponent.ask('plan', this.request)).plan : null);
      const { state } = await opponent.ask('turn', turn);
      this.turns.push(turn);
      batch(() => {
        this.scene.value = { state, plan, before: turn.move === undefined ? undefined : last?.state };
        this.values.value = undefined;
        this.hint.value = '';
      });
    });
  }

  /** Takes back every move, which is quicker than solving the game again. */
  async rewind(): Promise<void> {
    const moves = this.scene.value?.state.log.filter(({ own }) => own).length ?? 0;
    await this.work(() => this.replay(Array.from({ length: moves }, () => ({ undo: true }))));
    this.turns.length = 0;
    await this.resume();
  }

  showHint(): Promise<void> {
    return this.work(async () => {
      this.hint.value = (await opponent.ask('hint', {})).text;
    });
  }

  showValues(): Promise<void> {
    return this.work(async () => {
      this.values.value = JSON.parse((await opponent.ask('values', {})).text);
    });
  }

  /** One thing at a time: a second click before the reply was meant for a position that is gone. */
  private async work(task: () => Promise<void>): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    try {
      this.trouble.value = undefined;
      if (opponent.holds !== this) {
        await this.solve();
        await this.replay(this.turns);
        opponent.holds = this;
      }
      await task();
    } catch (error) {
      this.trouble.value = error instanceof Stopped ? 'stopped' : problemOf(error);
    }
    this.isWorking = false;
  }

  private async replay(turns: Turn[]): Promise<void> {
    await Promise.all(turns.map((turn) => opponent.ask('turn', turn)));
  }

  /** Play needs only the positions that it comes to, so for large rules a search is far quicker. */
  private async solve(): Promise<void> {
    const { file, options } = this.request;
    const maySearch =
      formatOf(file ?? '') === 'game' &&
      this.turns.length === 0 &&
      !options.some(([name]) => name === 'method' || name === 'prove');
    const tooSlow = new Error('too slow');
    const timer = maySearch ? setTimeout(() => opponent.stop(tooSlow), patience) : undefined;
    try {
      await opponent.ask('run', this.request).finally(() => clearTimeout(timer));
    } catch (error) {
      if (error !== tooSlow) throw error;
      const searching = withOptions(this.request, ['method', 'search']);
      try {
        await opponent.ask('run', searching);
        this.request = searching;
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        await opponent.ask('run', this.request);
      }
    }
  }
}
