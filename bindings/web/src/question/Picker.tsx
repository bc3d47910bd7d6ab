import { samplesOf, starterOf } from '../model/catalogue';
import { requestFor } from '../model/request';
import {
  deleteDraft,
  type Draft,
  drafts,
  openDraft,
  opened,
  openQuestion,
  openSample,
} from '../model/workspace';
import { Icon, IconButton } from '../shell/Icon';

const when = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: 'numeric',
});

function titleOf({ question, savedAt }: Draft): string {
  const { words, options } = requestFor(question, []);
  const about = question.file || [...words, ...options.flat()].join(' ').slice(0, 40) || 'A round';
  return `${about} · ${when.format(savedAt || 0)}`;
}

/** Chooses among the tab's examples and the person's own drafts. */
export function Picker() {
  const { question, draft, sample } = opened.value;
  const own = drafts.value.filter((each) => each.question.tab === question.tab);
  return (
    <div class="picker">
      <select
        aria-label="Examples and drafts"
        value={draft ?? sample}
        onChange={({ currentTarget: { value } }) => openSample(value) || openDraft(value)}
      >
        {own.length > 0 && (
          <optgroup label="Your drafts">
            {own.map((each) => (
              <option key={each.key} value={each.key}>
                {titleOf(each)}
              </option>
            ))}
          </optgroup>
        )}
        <optgroup label="Examples">
          {samplesOf(question.tab).map(({ name, title }) => (
            <option key={name} value={name}>
              {name === sample ? `Example: ${title}` : title}
            </option>
          ))}
        </optgroup>
      </select>
      {draft && <IconButton icon="bin" label="Delete this draft" onClick={deleteDraft} />}
      <button onClick={() => openQuestion(starterOf(question.tab))}>
        <Icon name="plus" />
        New
      </button>
    </div>
  );
}
