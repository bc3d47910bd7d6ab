import { useEffect, useState } from 'preact/hooks';
import { ProblemBox, Warning } from '../answer/Problem';
import { problemOf } from '../core/engine';
import type { Pairs, Problem } from '../core/protocol';
import { bestReplies, type Grid, gridIn, mostStrategies, readTable, textOf } from '../model/grid';
import { questionFor, stemOf } from '../model/question';
import { requestFor } from '../model/request';
import { change, openQuestion, question } from '../model/workspace';
import { Choices } from '../shell/Choices';
import { Editor } from './Editor';
import { MatrixGrid } from './MatrixGrid';
import { AskField, MoreOptions, OptionField, Parameters } from './Options';

/** Text beyond this cannot be a grid of a usable size, so the solver is not asked. */
const longestGridText = 200_000;

/** The question's table as the solver reads it: undefined until then, and without a grid if it has none. */
function useReading() {
  const asked = question.value;
  const { options } = requestFor(asked, [], 'convert');
  const [reading, setReading] = useState<{ text: string; grid?: Grid }>();
  useEffect(() => {
    let isWanted = true;
    const take = (grid?: Grid) => isWanted && setReading({ text: asked.text, grid });
    if (asked.text.length > longestGridText) take();
    else
      readTable(asked.file, asked.text, options).then(
        ({ grid }) => take(grid),
        () => take(),
      );
    return () => (isWanted = false);
  }, [asked.text, String(options)]);
  return reading;
}

interface Paste {
  text: string;
  problem?: Problem;
  warnings?: string[];
}

function saveGrid(grid: Grid): void {
  const { file, options } = question.value;
  const { names: _, ...kept } = options;
  change({ text: textOf(grid), grid: true, file: `${stemOf(file)}.csv`, options: kept });
}

export function MatrixForm() {
  const asked = question.value;
  const reading = useReading();
  const [wantsText, setWantsText] = useState(false);
  const [paste, setPaste] = useState<Paste>();
  const grid = asked.grid ? gridIn(asked.text) : reading?.grid;
  const isRead = reading?.text === asked.text;
  // Text that becomes a grid while it is typed stays text.
  useEffect(() => void (reading && !grid && setWantsText(true)), [reading]);

  async function readPaste(text: string, options: Pairs, replace: (grid: Grid) => void) {
    try {
      const read = await readTable('pasted.txt', text, options);
      setPaste({ text, warnings: read.warnings });
      if (read.grid) replace(read.grid);
      else openQuestion(questionFor('matrix', { text, options: Object.fromEntries(options) }));
    } catch (error) {
      setPaste({ text, problem: problemOf(error) });
    }
  }

  const pasteNotes = (replace: (grid: Grid) => void) => {
    const readAs = (name: string, value: string) =>
      void readPaste(paste?.text ?? '', [[name, value]], replace);
    return (
      <>
        {paste?.problem && (
          <ProblemBox title="That paste was not read" problem={paste.problem} onFix={readAs} />
        )}
        {paste?.warnings?.map((text) => (
          <Warning key={text} text={text} onFix={readAs} />
        ))}
      </>
    );
  };

  const modes = (
    <Choices
      label="Show the matrix as"
      choices={[
        ['grid', 'Grid'],
        ['text', 'Text'],
      ]}
      chosen={wantsText ? 'text' : 'grid'}
      onChoose={(mode) => setWantsText(mode === 'text' || !grid)}
    />
  );
  const { concept } = asked.options;
  return (
    <>
      {wantsText ? (
        <>
          <Editor />
          {grid ? (
            modes
          ) : (
            <p class="aside">
              A grid needs a table for two players, up to {mostStrategies} × {mostStrategies}, of numbers
              alone.
            </p>
          )}
        </>
      ) : grid ? (
        <MatrixGrid
          grid={grid}
          replies={isRead && reading.grid && concept !== 'ess' ? bestReplies(reading.grid) : []}
          onChange={(next) => {
            setPaste((last) => (last?.problem ? undefined : last));
            saveGrid(next);
          }}
          onPaste={(text, replace) => void readPaste(text, [], replace)}
          tools={modes}
          notes={pasteNotes}
        />
      ) : (
        <div class="grid-space" />
      )}
      <Parameters />
      <div class="fields">
        <AskField />
        <OptionField name="concept" label="Solution concept" />
        {concept === 'stackelberg' && <OptionField name="as" label="Leader" />}
        {concept === 'bargaining' && <OptionField name="disagreement" label="Payoffs without a deal" />}
      </div>
      <MoreOptions except={['strategy', 'concept', 'as', 'disagreement']} />
    </>
  );
}
