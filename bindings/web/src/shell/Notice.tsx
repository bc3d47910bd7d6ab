import { openFile } from '../model/files';
import { cannotSave } from '../model/storage';
import { notice } from '../model/workspace';
import { IconButton } from './Icon';

function SheetForm({ workbook }: { workbook: File }) {
  function read(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    void openFile(workbook, String(new FormData(event.currentTarget).get('sheet')).trim());
  }
  return (
    <form class="row" onSubmit={read}>
      <input name="sheet" aria-label="Another sheet’s name" placeholder="Another sheet’s name" />
      <button>Read it</button>
    </form>
  );
}

const dismiss = () => (notice.value = undefined);

export function Notice() {
  const { text, undo, workbook } = notice.value ?? {};

  return (
    <div role="status">
      {cannotSave.value && (
        <p class="notice">This browser cannot store your draft. Download it before you close the page.</p>
      )}
      {text && (
        <div class="notice">
          <p>{text}</p>
          {workbook && <SheetForm workbook={workbook} />}
          {undo && (
            <button
              onClick={() => {
                undo();
                dismiss();
              }}
            >
              Undo
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
