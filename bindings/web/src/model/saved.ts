// A saved solution opens as its rules, and answers for them until they or their parameters are changed.
import { signal } from '@preact/signals';
import type { Question } from './question';

interface Saved {
  file: string;
  content: Uint8Array;
  rules: Question;
}

/** The last that was opened. It is too large for a draft, so a reload keeps only its rules. */
export const lastSaved = signal<Saved | undefined>(undefined);

export function savedFor({ text, parameters }: Question): Saved | undefined {
  const saved = lastSaved.value;
  const isSame =
    saved?.rules.text === text && JSON.stringify(saved.rules.parameters) === JSON.stringify(parameters);
  return isSame ? saved : undefined;
}
