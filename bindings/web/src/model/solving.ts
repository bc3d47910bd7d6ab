// Keeps the answer up with the question.
import { batch, computed, signal } from '@preact/signals';
import { problemOf, solver, Stopped } from '../core/engine';
import type { Answer, Asks, Block, Pairs, Problem, Request } from '../core/protocol';
import { formatOf, hasFile, type Question } from './question';
import { lackOf, requestFor, withOptions } from './request';
import { preference } from './storage';
import { openings, question } from './workspace';

const pauseAfterEdit = 300;
/** Work that nobody asked for gives up after this many milliseconds. */
export const unaskedTime = 2000;

export interface Solved {
  question: Question;
  request: Request;
  json: string;
  answer: Answer;
  summary: Block[];
  warnings: string[];
  seconds: number;
}

type Status =
  | { is: 'waiting' | 'reading' | 'working' | 'done' | 'unsolved' | 'slow' | 'stopped' }
  | { is: 'failed'; problem: Problem };

export const solvesAsYouType = preference<boolean>('solves-as-you-type', true);
export const status = signal<Status>({ is: 'waiting' });
/** The last answer, which stays on show while the question is edited. */
export const solved = signal<Solved | undefined>(undefined);
export const isFresh = computed(() => solved.value?.question === question.value);
/** The parameters that the text declares, with their values. */
export const declared = signal<Pairs>([]);
export const declaredNames = computed(() => declared.value.map(([name]) => name));

let attempts = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Gives what is wrong with the text, if anything. */
async function readParameters(asked: Question): Promise<Problem | undefined> {
  if (!hasFile(asked.tab) || formatOf(asked.file) === 'coop') return undefined;
  const read = async (names: string[]) =>
    (await solver.ask('parameters', requestFor(asked, names))).parameters;
  let problem: Problem | undefined;
  let listed = declared.value;
  try {
    listed = await read([]);
  } catch (error) {
    if (error instanceof Stopped) throw error;
    problem = problemOf(error);
  }
  // One default may depend on another parameter. A sweep has no one value, and leaves them as they are.
  if (Object.keys(asked.parameters).length > 0) {
    const given = await read(listed.map(([name]) => name)).catch((error: unknown) => {
      if (error instanceof Stopped) throw error;
      return [];
    });
    const values = new Map(given.filter(([name]) => !asked.parameters[name]?.trim()));
    listed = listed.map(([name, usual]) => [name, values.get(name) ?? usual]);
  }
  declared.value = listed;
  return problem;
}

async function run(asked: Question): Promise<Solved> {
  const began = performance.now();
  const request = requestFor(asked, declaredNames.value);
  const { text, summary, warnings } = await solver.ask('run', withOptions(request, ['json', '']));
  solver.holds = request;
  const seconds = (performance.now() - began) / 1000;
  return { question: asked, request, json: text, answer: JSON.parse(text), summary, warnings, seconds };
}

function abandon(next: Status): void {
  attempts++;
  clearTimeout(timer);
  solver.interrupt();
  status.value = next;
}

async function attempt(how: 'read' | 'briefly' | 'fully'): Promise<void> {
  const asked = question.value;
  abandon({ is: lackOf(asked) ? 'unsolved' : 'reading' });
  if (lackOf(asked)) return;
  const mine = attempts;
  if (how !== 'fully') timer = setTimeout(() => abandon({ is: 'slow' }), unaskedTime);
  try {
    const problem = await readParameters(asked);
    if (mine !== attempts) return;
    status.value = { is: 'working' };
    const result = how === 'read' ? undefined : await run(asked);
    if (mine !== attempts) return;
    batch(() => {
      if (result) solved.value = result;
      status.value = result ? { is: 'done' } : problem ? { is: 'failed', problem } : { is: 'unsolved' };
    });
  } catch (error) {
    if (mine !== attempts) return;
    status.value = error instanceof Stopped ? { is: 'stopped' } : { is: 'failed', problem: problemOf(error) };
  }
  clearTimeout(timer);
}

export const solve = (): Promise<void> => attempt('fully');

/** Asks more about an answer, solving again first if the worker that held it is gone. */
export async function askAbout<Ask extends 'working' | 'picture' | 'report' | 'sheet' | 'table'>(
  { request }: Solved,
  ask: Ask,
  details: Asks[Ask][0],
): Promise<Asks[Ask][1]> {
  if (solver.holds !== request) {
    await solver.ask('run', request);
    solver.holds = request;
  }
  return solver.ask(ask, details);
}

export function followQuestion(): void {
  let seen = -1;
  question.subscribe(() => {
    const isNew = seen !== openings.peek();
    seen = openings.peek();
    abandon({ is: 'waiting' });
    if (isNew) {
      solved.value = undefined;
      declared.value = [];
    }
    const how = isNew || solvesAsYouType.peek() ? 'briefly' : 'read';
    timer = setTimeout(() => void attempt(how), isNew ? 0 : pauseAfterEdit);
  });
}
