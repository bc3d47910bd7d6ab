import { acceptCompletion, autocompletion, completionKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '../core/protocol';
import { formatOf, tabs } from '../model/question';
import { status } from '../model/solving';
import { change, question } from '../model/workspace';
import { languageFor } from './languages';

const colours = HighlightStyle.define([
  { tag: tags.comment, class: 'code-comment' },
  { tag: tags.keyword, class: 'code-keyword' },
  { tag: tags.number, class: 'code-number' },
  { tag: [tags.string, tags.labelName, tags.atom], class: 'code-word' },
  { tag: tags.definition(tags.variableName), class: 'code-name' },
]);

// Enter always breaks the line, so that a half-typed word is never completed by accident.
const keys = [
  ...completionKeymap.filter(({ key }) => key !== 'Enter'),
  { key: 'Tab', run: acceptCompletion },
  indentWithTab,
  ...defaultKeymap,
  ...historyKeymap,
];

const indents = new MatchDecorator({
  regexp: /^ *[^ ]/g,
  decorate: (add, from, to) =>
    add(from, from, Decoration.line({ attributes: { style: `--hang: ${to - from + 1}ch` } })),
});

/** Indentation has meaning, so the rest of a line that wraps hangs to the right of its start. */
const hangingLines = ViewPlugin.define(
  (view) => ({
    hangs: indents.createDeco(view),
    update(update: ViewUpdate) {
      this.hangs = indents.createDeco(update.view);
    },
  }),
  { decorations: ({ hangs }) => hangs },
);

/** The error's column counts characters, and its excerpt marks how many are at fault. */
function diagnosticOf({ line, column, excerpt, message, hint }: Problem, text: Text): Diagnostic[] {
  if (!line) return [];
  const { from, text: written } = text.line(Math.min(line, text.lines));
  const letters = Array.from(written);
  const first = Math.max(Math.min((column ?? 1) - 1, letters.length - 1), 0);
  const length = column ? (/\^~*\s*$/.exec(excerpt ?? '')?.[0].trim().length ?? 1) : letters.length;
  const offsetOf = (count: number) => from + letters.slice(0, count).join('').length;
  const said = hint ? `${message}; ${hint}` : message;
  return [{ from: offsetOf(first), to: offsetOf(first + length), severity: 'error', message: said }];
}

export function Editor() {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const { tab, file, text } = question.value;
  const now = status.value;
  const problem = now.is === 'failed' && now.problem.file === file ? now.problem : undefined;

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: holder.current ?? undefined,
      doc: text,
      extensions: [
        lineNumbers(),
        history(),
        bracketMatching(),
        autocompletion({ icons: false, defaultKeymap: false }),
        syntaxHighlighting(colours),
        keymap.of(keys),
        languageFor(formatOf(file)),
        EditorView.lineWrapping,
        hangingLines,
        EditorView.contentAttributes.of({ 'aria-label': `${tabs[tab].label}, as text`, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) change({ text: state.doc.toString(), grid: false });
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(setDiagnostics(view.state, problem ? diagnosticOf(problem, view.state.doc) : []));
  }, [problem]);

  return <div class="editor" ref={holder} />;
}
