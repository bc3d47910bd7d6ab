/**
 * What the page holds under this id. It is compressed, and written in base 85, since base 64 would pass the page's
 * limit of size. The first letter counts the padding. The digits run from "(" on, with "~" in place of "<".
 */
export function unpack(id: string): Response {
  const letters = (document.getElementById(id)?.textContent ?? '').replaceAll('~', '<');
  const words = new DataView(new ArrayBuffer(((letters.length - 1) / 5) * 4));
  for (let at = 1, place = 0; at < letters.length; place += 4) {
    let word = 0;
    for (const end = at + 5; at < end; at++) word = word * 85 + letters.charCodeAt(at) - 40;
    words.setUint32(place, word);
  }
  const bytes = words.buffer.slice(0, words.byteLength - Number(letters[0]));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')));
}
