import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { IconButton } from './Icon';

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      aria-label={props.title}
      onClose={props.onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div>
        <div class="dialog-title">
          <h2>{props.title}</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </div>
        {props.children}
      </div>
    </dialog>
  );
}
