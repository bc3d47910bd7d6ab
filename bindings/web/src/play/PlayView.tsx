import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { ProblemBox } from '../answer/Problem';
import { Empty, WorkBar } from '../answer/Work';
import { opponent } from '../core/engine';
import { lackOf } from '../model/request';
import { declaredNames, status } from '../model/solving';
import { question } from '../model/workspace';
import { choose } from '../question/Options';
import { Game } from './Game';
import { Sitting } from './sitting';

/** It outlives the view, so that a look at the working does not end the game. */
const current = signal<Sitting | undefined>(undefined);

function sit(seat: string): void {
  opponent.interrupt();
  current.value = new Sitting(question.value, declaredNames.value, seat);
  void current.value.resume();
}

export function PlayView() {
  const asked = question.value;
  const sitting = current.value?.question === asked ? current.value : undefined;
  const lack = lackOf({ ...asked, command: 'solve' });
  // The text's parameters are known once the solver has read it.
  const isRead = status.value.is !== 'waiting' && status.value.is !== 'reading';
  useEffect(() => {
    if (!sitting && !lack && isRead) sit('');
  }, [asked, isRead]);

  if (lack) return <Empty>{lack}</Empty>;
  const trouble = sitting?.trouble.value;
  const scene = sitting?.scene.value;
  return (
    <>
      <WorkBar engine={opponent} />
      {trouble === 'stopped' ? (
        <Empty>
          <p>Stopped.</p>
          <button onClick={() => void sitting?.resume()}>Go on</button>
        </Empty>
      ) : (
        trouble && <ProblemBox problem={trouble} onFix={choose} />
      )}
      {sitting && scene && <Game sitting={sitting} scene={scene} onSit={sit} />}
    </>
  );
}
