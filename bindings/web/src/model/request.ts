// A question as the solver, a shell and Python each want it.
import type { Pairs, Request } from '../core/protocol';
import { catalogue, optionsOf } from './catalogue';
import { formatOf, hasFile, type Question } from './question';
import { savedFor } from './saved';

/** `declared` are the parameters that the text has now; values for any others are kept but not sent. */
export function requestFor(question: Question, declared: string[], command = question.command): Request {
  const { tab, file, text } = question;
  const options: Pairs = [];
  for (const { name, type } of optionsOf(command, file)) {
    const value = question.options[name]?.trim();
    if (value !== undefined && (value !== '' || type === 'flag')) options.push([name, value]);
  }
  if (!hasFile(tab)) return { command, words: text.split(/\s+/).filter(Boolean), options };
  const saved = savedFor(question);
  if (saved) return { command, words: [saved.file], options, file: saved.file, content: saved.content };
  const parameters = Object.entries(question.parameters)
    .filter(([name, value]) => declared.includes(name) && value.trim() !== '')
    .map(([name, value]) => `${name}=${value.trim()}`);
  return { command, words: [file, ...parameters], options, file, content: text };
}

export const withOptions = (request: Request, ...more: Pairs): Request => ({
  ...request,
  options: [...request.options.filter(([name]) => !more.some(([other]) => other === name)), ...more],
});

/** What the person has yet to give, in words; nothing if the question can be asked. */
export function lackOf({ tab, text, command, options }: Question): string | undefined {
  if (hasFile(tab) && text.trim() === '')
    return 'Write a game, choose an example, or drop a file on the page.';
  if (tab === 'roulette' && text.trim() === '') return 'Click a bet on the layout.';
  if (command === 'check' && !options.strategy?.trim()) return 'Give the strategy that you want graded.';
  if (tab !== 'blackjack' || 'insurance' in options || options.hand === undefined) return undefined;
  if (!/[,x]/.test(options.hand)) return 'Choose at least two cards for your hand.';
  return options.dealer ? undefined : 'Choose the dealer’s face-up card.';
}

export const canPlay = ({ tab, file }: Question): boolean =>
  tab === 'nim' || (hasFile(tab) && ['game', 'tree', 'efg'].includes(formatOf(file)));

/** An unchanged example goes by its name, since it needs no file. */
function wordsToCopy({ words, file, content }: Request): string[] {
  const example = catalogue.value.examples.find((each) => each.file === file && each.text === content);
  return example ? [example.name, ...words.slice(1)] : words;
}

const forShell = (word: string): string =>
  /^[\w.,:=/+@%-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export function commandLine(request: Request): string {
  const flags = request.options.flatMap(([name, value]) => (value ? [`--${name}`, value] : [`--${name}`]));
  return ['whowins', request.command, ...wordsToCopy(request), ...flags].map(forShell).join(' ');
}

const forPython = (value: string): string => (/^(0|-?[1-9]\d*)$/.test(value) ? value : JSON.stringify(value));

export function pythonCall(request: Request): string {
  const words = wordsToCopy(request);
  const given = (request.file ? words.slice(0, 1) : words).map(forPython);
  const parameters = (request.file ? words.slice(1) : []).map((word) => {
    const sign = word.indexOf('=');
    return `${JSON.stringify(word.slice(0, sign))}: ${forPython(word.slice(sign + 1))}`;
  });
  if (parameters.length > 0) given.push(`params={${parameters.join(', ')}}`);
  for (const [name, value] of request.options) {
    const keyword = name === 'as' ? 'as_' : name.replaceAll('-', '_');
    given.push(`${keyword}=${value ? forPython(value) : 'True'}`);
  }
  return `import whowins as ww  # from the package whowins-solver\nww.${request.command}(${given.join(', ')})`;
}
