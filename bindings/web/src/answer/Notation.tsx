// Sets the solver's plain text as mathematics. The characters stay in the page, so it is copied and read aloud
// as it was written.

/** A longer fraction must be able to break across lines, so it keeps its slash. */
const mostDigits = 22;

const digits = String.raw`\d{1,${mostDigits}}`;
const numerator = String.raw`\([\d\p{L} +*/−]{1,40}\)|${digits}\p{L}?|\p{L}`;
const notation = new RegExp(
  String.raw`(?<![\p{L}\d/.)^_])(?:(${numerator})/(${digits})(?![\p{L}\d/^]|\.\d)|(\d+)\^(\d+))`,
  'gu',
);

const withSigns = (text: string): string =>
  text
    .replace(/(?<=^|[\s([{|$])-(?=[\d$(]|\p{L}(?![\p{L}-]))|(?<=[\p{L}\d)] )-(?= [\p{L}\d(])/gu, '−')
    .replaceAll(' >= ', ' ≥ ')
    .replaceAll(' <= ', ' ≤ ');

const Unseen = ({ text }: { text: string }) => <span class="unseen">{text}</span>;

function Fraction({ top, bottom }: { top: string; bottom: string }) {
  const isSum = top.startsWith('(');
  const terms = (isSum ? top.slice(1, -1) : top).split(/(\p{L}+)/u);
  return (
    <span class="fraction">
      <span class="over">
        {isSum && <Unseen text="(" />}
        {terms.map((term, at) => (at % 2 ? <var>{term}</var> : term))}
        {isSum && <Unseen text=")" />}
      </span>
      <Unseen text="/" />
      <span class="under">{bottom}</span>
    </span>
  );
}

export function Notation({ text }: { text: string }) {
  const signed = withSigns(text);
  const parts = [];
  let done = 0;
  for (const { 0: whole, 1: top, 2: bottom = '', 3: base, 4: power, index } of signed.matchAll(notation)) {
    parts.push(
      signed.slice(done, index),
      top ? (
        <Fraction top={top} bottom={bottom} />
      ) : (
        <>
          {base}
          <Unseen text="^" />
          <sup>{power}</sup>
        </>
      ),
    );
    done = index + whole.length;
  }
  return <>{[...parts, signed.slice(done)]}</>;
}
