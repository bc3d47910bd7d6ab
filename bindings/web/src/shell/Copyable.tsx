import { useRef, useState } from 'preact/hooks';
import { IconButton } from './Icon';

/** Text beside a button that copies it. Where the browser forbids that, the button selects it. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState('');
  const shown = useRef<HTMLPreElement>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
    }
  }
  return (
    <div class="copyable">
      <pre ref={shown} tabIndex={0}>
        {text}
      </pre>
      <IconButton
        icon={copied === text ? 'done' : 'copy'}
        label={copied === text ? 'Copied' : `Copy ${label}`}
        onClick={() => void copy()}
      />
    </div>
  );
}
