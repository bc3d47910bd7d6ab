// Colours, indentation and completion for each kind of text. They only guess: the solver does the reading.
import { completeAnyWord, completeFromList } from '@codemirror/autocomplete';
import { indentService, indentUnit, StreamLanguage, type StringStream } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import type { Format } from '../core/protocol';

interface Vocabulary {
  /** Special only at the start of a line. */
  openers: string[];
  keywords: string[];
  builtins: string[];
}

const words = (text: string): string[] => text.trim().split(/\s+/);

const rules: Vocabulary = {
  openers: words(`players zero param const enum require state def setup move stuck secret together
    symmetry discount prefer at_least`),
  keywords: words(`and break continue elif else for if in let not or pass return while move together seen by
    win lose draw earn end again next reveal`),
  builtins:
    words(`me other none true false players player bool any all sum min max len abs gcd sorted reversed
    transposed rotated lcm isqrt popcount comb zip enumerate random weighted chance dice`),
};

const vocabularies: Partial<Record<Format, Vocabulary>> = {
  game: rules,
  tree: { openers: words('players symbols title else'), keywords: ['chance'], builtins: [] },
  coop: { openers: words('players quota costs title all else'), keywords: [], builtins: words('min max') },
};

function tokenIn(stream: StringStream, { openers, keywords, builtins }: Vocabulary): string | null {
  if (stream.eatSpace()) return null;
  const isFirst = stream.column() === stream.indentation();
  if (stream.match(/^#.*/)) return 'comment';
  if (stream.match(/^"[^"]*"?/)) return 'string';
  if (stream.match(/^@\S+/)) return 'labelName';
  if (stream.match(/^\d+(\.\d+)?(e[+-]?\d+)?/)) return 'number';
  if (stream.match(/^zero sum\b/)) return 'keyword';
  if (!stream.match(/^[\p{L}_][\p{L}\d_]*/u)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  // `move draw` names a move, and `seen` is a fair name for a variable.
  if (/^(secret |together )*(move|def) $/.test(stream.string.slice(0, stream.start)))
    return 'variableName.definition';
  if ((word === 'seen' || word === 'by') && !/\bseen by\b/.test(stream.string)) return null;
  if (keywords.includes(word) || (isFirst && openers.includes(word))) return 'keyword';
  return builtins.includes(word) ? 'atom' : null;
}

/** Whether the lines after this one belong under it: a block of rules, or a node of a tree that is no leaf. */
function opensBlock(line: string, format: Format): boolean {
  const code = line.replace(/#.*/, '').trim();
  if (format === 'game') return code.endsWith(':');
  return format === 'tree' && /^([^:]+:\s*)?\p{L}[\p{L}\d_]+(\s+@\S+)?$/u.test(code);
}

export function languageFor(format: Format): Extension {
  const vocabulary = vocabularies[format] ?? { openers: [], keywords: [], builtins: [] };
  const language = StreamLanguage.define({
    token: (stream) => tokenIn(stream, vocabulary),
    languageData: { commentTokens: { line: '#' } },
  });
  const known = [...new Set(Object.values(vocabulary).flat())];
  return [
    language,
    format in vocabularies
      ? [completeFromList(known), completeAnyWord].map((autocomplete) => language.data.of({ autocomplete }))
      : [],
    indentUnit.of(format === 'game' ? '    ' : '  '),
    indentService.of((context, position) => {
      const { text } = context.lineAt(position, -1);
      return context.lineIndent(position, -1) + (opensBlock(text, format) ? context.unit : 0);
    }),
  ];
}
