// The open question, and the drafts. An example, a link or a file always opens beside them, never over one.
import { batch, computed, signal } from '@preact/signals';
import { openerOf, samples, starterOf } from './catalogue';
import { questionInHash } from './link';
import { hasFile, type Question, questionFor, readQuestion, type Tab, tabNames } from './question';
import { forget, keysUnder, load, save } from './storage';

interface Opened {
  question: Question;
  /** The key under which its changes are saved. */
  draft?: string;
  /** The name of the example that it began as. */
  sample?: string;
}

export interface Draft {
  key: string;
  savedAt: number;
  question: Question;
}

export const opened = signal<Opened>({ question: questionFor('rules') });
export const question = computed(() => opened.value.question);
/** Counts the questions that were opened, so that editors and results of the last one are not carried over. */
export const openings = signal(0);
export const drafts = signal<Draft[]>([]);
export const notice = signal<{ text: string; undo?: () => void; workbook?: File } | undefined>(undefined);

function loadDraft(key: string): Draft | undefined {
  const stored = load(key) as Partial<Draft> | null;
  const asked = readQuestion(stored?.question);
  return asked && { key, savedAt: Number(stored?.savedAt), question: asked };
}

export function listDrafts(): void {
  drafts.value = keysUnder('draft.')
    .flatMap((key) => loadDraft(key) ?? [])
    .toSorted((one, other) => other.savedAt - one.savedAt);
}

function saveDraft(asked: Question, key = `draft.${crypto.getRandomValues(new Uint32Array(2)).join('')}`) {
  const draft = { key, savedAt: Date.now(), question: asked };
  save(key, draft);
  drafts.value = [draft, ...drafts.value.filter((other) => other.key !== key)];
  return key;
}

function remember(next: Opened): void {
  opened.value = next;
  save('tab', next.question.tab);
  save(`open.${next.question.tab}`, next.draft ? { draft: next.draft } : next);
}

function open(next: Opened): void {
  batch(() => {
    remember(next);
    openings.value++;
  });
}

const isSame = (one?: Question, other?: Question): boolean => JSON.stringify(one) === JSON.stringify(other);

export function change(parts: Partial<Question>): void {
  const { question: before, draft, sample } = opened.value;
  const after = { ...before, ...parts };
  // Trying other parameters on an example is not yet a game of one's own.
  if (sample && hasFile(after.tab) && after.text === before.text)
    return remember({ question: after, sample });
  // If another window has changed the draft meanwhile, both versions are kept.
  const isOurs = draft !== undefined && isSame(loadDraft(draft)?.question, before);
  batch(() => remember({ question: after, draft: saveDraft(after, isOurs ? draft : undefined) }));
}

/** An undefined value takes the option away. */
export function setOptions(changes: Record<string, string | undefined>): void {
  const options = Object.entries({ ...question.value.options, ...changes }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  change({ options: Object.fromEntries(options) });
}

export function openSample(name: string): boolean {
  const found = samples.value.find((each) => each.name === name);
  if (found) open({ question: found.question, sample: name });
  return found !== undefined;
}

export function openDraft(key: string): boolean {
  const found = loadDraft(key);
  if (found) open({ question: found.question, draft: key });
  return found !== undefined;
}

/** Opens it as a draft: a new one, unless there is one just like it. */
export function openQuestion(asked: Question): void {
  const twin = drafts.value.find((draft) => isSame(draft.question, asked));
  open({ question: asked, draft: twin?.key ?? saveDraft(asked) });
}

function openFirst(tab: Tab): void {
  if (!openSample(openerOf(tab)?.name ?? '')) open({ question: starterOf(tab) });
}

/** Goes back to whatever was last open in the tab. */
export function openTab(tab: Tab): void {
  const last = load(`open.${tab}`) as Partial<Opened> | null;
  if (typeof last?.draft === 'string' && openDraft(last.draft)) return;
  const asked = readQuestion(last?.question);
  if (asked && typeof last?.sample === 'string') open({ question: asked, sample: last.sample });
  else openFirst(tab);
}

export function deleteDraft(): void {
  const { question: asked, draft } = opened.value;
  if (!draft) return;
  forget(draft);
  listDrafts();
  openFirst(asked.tab);
  notice.value = { text: 'The draft is deleted.', undo: () => openQuestion(asked) };
}

/** Opens what the address names, if anything. The address is then cleared, so a reload keeps later edits. */
export async function followLink(): Promise<void> {
  const { hash } = location;
  if (hash.length <= 1) return;
  history.replaceState(null, '', location.href.replace(/#.*/s, ''));
  notice.value = undefined;
  const name = new URLSearchParams(hash.slice(1)).get('example');
  try {
    if (name === null) openQuestion(await questionInHash(hash));
    else if (!openSample(name))
      throw new Error(`This link names an example, “${name}”, that is not in this page.`);
  } catch (error) {
    notice.value = { text: error instanceof Error ? error.message : String(error) };
  }
}

export async function restore(): Promise<void> {
  listDrafts();
  const last = load('tab');
  openTab(tabNames.find((tab) => tab === last) ?? 'rules');
  await followLink();
}
