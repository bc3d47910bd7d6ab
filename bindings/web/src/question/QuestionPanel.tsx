import { type Question, tabs } from '../model/question';
import { commandLine, pythonCall, requestFor } from '../model/request';
import { declaredNames, solve, solvesAsYouType } from '../model/solving';
import { openings, question } from '../model/workspace';
import { Switch } from '../shell/Choices';
import { Copyable } from '../shell/Copyable';
import { BlackjackForm } from './BlackjackForm';
import { Editor } from './Editor';
import { Glance } from './Glance';
import { HeapsForm } from './HeapsForm';
import { MatrixForm } from './MatrixForm';
import { AskField, MoreOptions, OptionField, Parameters } from './Options';
import { Picker } from './Picker';
import { Reference } from './Reference';
import { RouletteForm } from './RouletteForm';

function TextForm() {
  const isShare = question.value.tab === 'coalitions';
  return (
    <>
      <Editor />
      <Parameters />
      <div class="fields">{isShare ? <OptionField name="concept" label="Solution" /> : <AskField />}</div>
      <MoreOptions except={isShare ? ['concept'] : ['strategy']} />
      <Reference />
    </>
  );
}

const forms = {
  rules: TextForm,
  tree: TextForm,
  coalitions: TextForm,
  matrix: MatrixForm,
  nim: HeapsForm,
  blackjack: BlackjackForm,
  roulette: RouletteForm,
};

function Elsewhere({ asked }: { asked: Question }) {
  const request = requestFor(asked, declaredNames.value);
  return (
    <details class="fold">
      <summary>Command line and Python</summary>
      <Copyable label="the command" text={commandLine(request)} />
      <Copyable label="the Python" text={pythonCall(request)} />
    </details>
  );
}

function SolveBar() {
  return (
    <div class="solve-bar">
      <button class="primary" title="Ctrl+Enter" onClick={() => void solve()}>
        Solve
      </button>
      <Switch
        label="Solve as I type"
        isOn={solvesAsYouType.value}
        onChange={(isOn) => (solvesAsYouType.value = isOn)}
      />
    </div>
  );
}

export function QuestionPanel() {
  const asked = question.value;
  const Form = forms[asked.tab];
  return (
    <section class="panel question" aria-label="Question">
      <Picker />
      <p class="invitation">{tabs[asked.tab].invitation}</p>
      <Form key={openings.value} />
      <Elsewhere asked={asked} />
      <Glance />
      <SolveBar />
    </section>
  );
}
