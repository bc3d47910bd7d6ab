import { useState } from 'preact/hooks';
import { unpack } from '../core/packed';
import { catalogue } from '../model/catalogue';
import { Dialog } from './Dialog';
import { IconButton } from './Icon';

interface Library {
  name: string;
  licence: string;
  text: string;
}

export function About() {
  const [isOpen, setOpen] = useState(false);
  const [libraries, setLibraries] = useState<Library[]>([]);
  const open = async () => {
    setLibraries(await unpack('notices').json());
    setOpen(true);
  };
  return (
    <>
      <IconButton icon="about" label="About" onClick={() => void open()} />
      {isOpen && (
        <Dialog title={`whowins ${catalogue.value.version}`} onClose={() => setOpen(false)}>
          <p>
            An exact game solver: who wins, with what payoff, and how. It runs wholly in this page. Nothing is
            sent anywhere, and your drafts stay in this browser.
          </p>
          <h3>Keys</h3>
          <dl class="keys">
            <dt>Ctrl+Enter, Ctrl+S</dt>
            <dd>Solve, with no limit of time</dd>
            <dt>Esc, then Tab</dt>
            <dd>Leave the editor</dd>
            <dt>Ctrl+Space</dt>
            <dd>Complete a word</dd>
            <dt>Arrows, Enter</dt>
            <dd>Move about a matrix</dd>
          </dl>
          <h3>Licences</h3>
          <p>
            This page uses GMP under the GNU Lesser General Public License, version 3, and Clp and CoinUtils
            under the Eclipse Public License 1.0. Their sources, ours, and the script that links them again
            are in <code>whowins-sources.tar</code>, which is published beside this page. All of it comes as
            it is, without warranty of any kind, and no contributor is liable for damages from its use.
          </p>
          {libraries.map(({ name, licence, text }) => (
            <details key={name} class="licence">
              <summary>
                {name} <small>{licence}</small>
              </summary>
              <pre>{text}</pre>
            </details>
          ))}
        </Dialog>
      )}
    </>
  );
}
