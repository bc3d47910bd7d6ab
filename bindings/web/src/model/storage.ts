// What outlives a reload. Each thing has its own key, so two windows do not overwrite each other's.
import { signal } from '@preact/signals';

const prefix = 'whowins.';

/** All that this window has saved, so that it is at hand even where the browser refuses to store it. */
const unsaved = new Map<string, string>();
export const cannotSave = signal(false);

export function load(key: string): unknown {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? 'null');
  } catch {
    return null;
  }
}

export function save(key: string, value: unknown): void {
  const json = JSON.stringify(value);
  try {
    localStorage.setItem(prefix + key, json);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, json);
  }
  cannotSave.value = [...unsaved.keys()].some((each) => each.startsWith('draft.'));
}

export function forget(key: string): void {
  unsaved.delete(key);
  try {
    localStorage.removeItem(prefix + key);
  } catch {
    // Then it was never stored.
  }
}

export function keysUnder(start: string): string[] {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(prefix)) keys.add(key.slice(prefix.length));
  } catch {
    // Storage is turned off.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

/** A choice that is remembered. */
export function preference<Kind extends string | boolean>(key: string, usual: Kind) {
  const stored = load(key);
  const choice = signal(typeof stored === typeof usual ? (stored as Kind) : usual);
  choice.subscribe((value) => save(key, value));
  return choice;
}
