import { useEffect, useRef, useState } from 'preact/hooks';
import { samples } from '../model/catalogue';
import { type Offer, offersFor, take } from '../model/downloads';
import { openFile } from '../model/files';
import { hashFor } from '../model/link';
import { preference } from '../model/storage';
import { question } from '../model/workspace';
import { Copyable } from './Copyable';
import { Dialog } from './Dialog';
import { Icon, IconButton } from './Icon';

/** Mail programs and chats often cut a longer address. */
const longestSafeLink = 4000;

export function OpenButton() {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button class="quiet" onClick={() => chooser.current?.click()}>
        <Icon name="open" />
        <span class="word">Open</span>
      </button>
      <input
        ref={chooser}
        type="file"
        hidden
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          if (file) void openFile(file);
          input.value = '';
        }}
      />
    </>
  );
}

export function ShareButton() {
  const [link, setLink] = useState('');
  async function share() {
    const asked = JSON.stringify(question.value);
    const sample = samples.value.find((each) => JSON.stringify(each.question) === asked);
    const hash = sample ? `#example=${sample.name}` : await hashFor(question.value);
    setLink(location.href.replace(/#.*/s, '') + hash);
  }
  return (
    <>
      <button class="quiet" onClick={() => void share()}>
        <Icon name="link" />
        <span class="word">Share</span>
      </button>
      {link && (
        <Dialog title="Share this question" onClose={() => setLink('')}>
          <p>The link holds the whole question, so nothing is uploaded.</p>
          <Copyable label="the link" text={link} />
          {location.protocol === 'file:' && (
            <p class="aside">
              This page is a file on your computer. Others can add the part from # on to the address of their
              own copy, or you can put the page on a site.
            </p>
          )}
          {link.length > longestSafeLink && (
            <p class="aside">
              A link this long may be cut on its way. It is safer to send the game as a file.
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}

export function DownloadMenu({ pristinePage }: { pristinePage: string }) {
  const [isOpen, setOpen] = useState(false);
  function save(offer: Offer) {
    setOpen(false);
    void take(offer);
  }
  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="download" />
        <span class="word">Download</span>
      </button>
      {isOpen && (
        <Dialog title="Download" onClose={() => setOpen(false)}>
          {offersFor(pristinePage).map(([title, offers]) => (
            <section key={title}>
              <h3>{title}</h3>
              {offers.length === 0 && <p class="aside">Solve the question first.</p>}
              <div class="offers">
                {offers.map((offer) => (
                  <button key={offer.label} onClick={() => save(offer)}>
                    {offer.label} <small>{/\.[^.]*$/.exec(offer.file)?.[0]}</small>
                  </button>
                ))}
              </div>
            </section>
          ))}
        </Dialog>
      )}
    </>
  );
}

const theme = preference<string>('theme', 'system');
const system = matchMedia('(prefers-color-scheme: dark)');

export function ThemeButton() {
  const [usual, setUsual] = useState(system.matches ? 'dark' : 'light');
  useEffect(
    () => system.addEventListener('change', ({ matches }) => setUsual(matches ? 'dark' : 'light')),
    [],
  );
  const shown = theme.value === 'system' ? usual : theme.value;
  const other = shown === 'dark' ? 'light' : 'dark';
  document.documentElement.dataset.theme = shown;
  return (
    <IconButton
      icon="theme"
      label={`Use ${other} colours`}
      onClick={() => (theme.value = other === usual ? 'system' : other)}
    />
  );
}
