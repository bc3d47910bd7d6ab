import { render } from 'preact';
import { problemOf, solver } from './core/engine';
import { catalogue } from './model/catalogue';
import { followQuestion } from './model/solving';
import { restore } from './model/workspace';
import { App } from './shell/App';
import { listen } from './shell/listen';

// Taken before anything is drawn, so that a downloaded copy holds none of this person's work.
const pristinePage = `<!DOCTYPE html>\n${document.documentElement.outerHTML}`;

async function start(root: HTMLElement): Promise<void> {
  try {
    catalogue.value = await solver.ask('catalogue', {});
  } catch (error) {
    const advice = 'whowins cannot start in this browser. It needs WebAssembly, as in browsers since 2023.';
    root.replaceChildren();
    return render(
      <p class="opening" role="alert">
        {advice} ({problemOf(error).message})
      </p>,
      root,
    );
  }
  await restore();
  followQuestion();
  listen();
  root.replaceChildren();
  render(<App pristinePage={pristinePage} />, root);
}

const page = document.getElementById('page');
if (page) void start(page);
