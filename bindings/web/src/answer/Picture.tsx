import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { askAbout, type Solved } from '../model/solving';
import { IconButton } from '../shell/Icon';
import { Asked, Empty } from './Work';

const zoomStep = 1.4;
const [leastZoom, mostZoom] = [0.02, 6];
/** A picture that would have to shrink further to fit starts at this size, and scrolls. */
const leastLegible = 0.55;
const longestSvg = 3_000_000;

/** The solver's SVG, which zooms by buttons or Ctrl and the wheel, and pans by dragging or the arrow keys. */
export function Picture({ svg }: { svg: string }) {
  const frame = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState<number>();
  const width = Number(/width="([\d.]+)"/.exec(svg)?.[1]);
  const fitted = () => Math.min((frame.current?.clientWidth ?? width) / width, 1.15);

  // It is put in the page, not in an image, so that it takes the page's colours.
  useLayoutEffect(() => {
    if (svg.length > longestSvg) return;
    frame.current?.replaceChildren(new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
  }, [svg]);

  useLayoutEffect(() => {
    const box = frame.current;
    const picture = box?.querySelector('svg');
    if (!box || !picture) return;
    const middle = (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth;
    const isFirst = picture.style.width === '';
    picture.style.width = `${Math.floor(width * (zoom ?? Math.max(fitted(), leastLegible)))}px`;
    box.scrollLeft = (isFirst ? 0.5 : middle) * box.scrollWidth - box.clientWidth / 2;
  }, [svg, zoom]);

  if (svg.length > longestSvg)
    return <Empty>This picture is too large to show here. You can download it.</Empty>;

  const zoomBy = (factor: number) =>
    setZoom((last) =>
      Math.min(Math.max((last ?? Math.max(fitted(), leastLegible)) * factor, leastZoom), mostZoom),
    );

  function onWheel(event: WheelEvent) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  }

  return (
    <figure class="picture">
      <div class="zoom">
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / zoomStep)} />
        <button class="quiet" onClick={() => setZoom(fitted())}>
          Fit
        </button>
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(zoomStep)} />
      </div>
      <div
        ref={frame}
        class="frame"
        role="img"
        aria-label="A picture of the answer"
        tabIndex={0}
        onWheel={onWheel}
        onPointerMove={({ pointerType, buttons, movementX, movementY }) =>
          pointerType === 'mouse' && buttons === 1 && frame.current?.scrollBy(-movementX, -movementY)
        }
      />
    </figure>
  );
}

export function PictureView({ result }: { result: Solved }) {
  return (
    <Asked
      about={[result]}
      ask={() => askAbout(result, 'picture', { format: 'svg' })}
      failure="There is no picture of this"
    >
      {({ text }) => <Picture svg={text} />}
    </Asked>
  );
}
