// A link is `#example=NAME`, or `#1.` and the question as JSON, deflated, in base64url.
import { type Question, readQuestion } from './question';

/** A short link can unpack to any size, so unpacking stops here. */
const mostBytes = 4 << 20;

export async function hashFor(question: Question): Promise<string> {
  const packed = new Blob([JSON.stringify(question)])
    .stream()
    .pipeThrough(new CompressionStream('deflate-raw'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#1.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

async function unpack(code: string): Promise<string> {
  const letters = atob(code.replaceAll('-', '+').replaceAll('_', '/'));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > mostBytes) output.error(new RangeError('too large'));
      else output.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream('deflate-raw')).pipeThrough(limit)).text();
}

/** Throws an `Error` whose message is for the person. */
export async function questionInHash(hash: string): Promise<Question> {
  const [, version, code = ''] = /^#(\d+)\.(.*)$/s.exec(hash) ?? [];
  if (version && version !== '1')
    throw new Error(
      'This link was made by a later version of whowins. Open it in a newer copy of this page.',
    );
  const question = await unpack(code)
    .then((json) => readQuestion(JSON.parse(json)))
    .catch(() => undefined);
  if (!question)
    throw new Error('This link is damaged, perhaps cut short on its way. Ask for it again, or for the file.');
  return question;
}
