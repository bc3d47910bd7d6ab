import { AnswerPanel } from '../answer/AnswerPanel';
import { samplesOf } from '../model/catalogue';
import { tabNames, tabs } from '../model/question';
import { openings, openTab, question } from '../model/workspace';
import { QuestionPanel } from '../question/QuestionPanel';
import { About } from './About';
import { DownloadMenu, OpenButton, ShareButton, ThemeButton } from './Actions';
import { Logo } from './Icon';
import { Notice } from './Notice';
import { TabList } from './TabList';

export function App({ pristinePage }: { pristinePage: string }) {
  const { tab } = question.value;
  const offered = tabNames.filter((name) => samplesOf(name).length > 0);
  return (
    <>
      <header class="top">
        <h1>
          <Logo />
          whowins
        </h1>
        <nav aria-label="Kinds of game">
          <TabList
            name="kind"
            label="Kind of game"
            tabs={offered.map((name) => [name, tabs[name].label])}
            chosen={tab}
            onChoose={openTab}
          />
        </nav>
        <div class="actions">
          <OpenButton />
          <ShareButton />
          <DownloadMenu pristinePage={pristinePage} />
          <ThemeButton />
          <About />
        </div>
      </header>
      <main>
        <Notice />
        <div class="panels" id="kind-panel" role="tabpanel" aria-labelledby={`kind-${tab}`}>
          <QuestionPanel />
          <AnswerPanel key={openings.value} />
        </div>
      </main>
    </>
  );
}
