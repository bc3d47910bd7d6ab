// What the whole window answers to: keys, dropped files, links and other windows.
import { openFile } from '../model/files';
import { solve } from '../model/solving';
import { cannotSave } from '../model/storage';
import { followLink, listDrafts } from '../model/workspace';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

function solveOnKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !['Enter', 's'].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  void solve();
}

function openDropped(event: DragEvent): void {
  document.body.classList.remove('dropping');
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  void openFile(file);
}

export function listen(): void {
  // These two come before the editor, which has its own uses for them.
  addEventListener('keydown', solveOnKey, { capture: true });
  addEventListener('drop', openDropped, { capture: true });
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', (event) => event.relatedTarget || document.body.classList.remove('dropping'));
  addEventListener('hashchange', () => void followLink());
  addEventListener('storage', listDrafts);
  addEventListener('beforeunload', (event) => cannotSave.value && event.preventDefault());
}
