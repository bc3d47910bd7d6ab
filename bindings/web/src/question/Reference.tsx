import type { Tab } from '../model/question';
import { question } from '../model/workspace';

const phrases: Partial<Record<Tab, [code: string, meaning: string][]>> = {
  rules: [
    ['players Ann, Bob', 'Who plays, in turn order.'],
    ['param n = 12', 'A number that gets a field of its own.'],
    ['state stones: 0..n = n', 'Part of the position: its range, and how it starts.'],
    ['state board: [9] player = none', 'An array. Each cell holds a player, or none.'],
    ['move take(k in 1..3) if k <= stones:', 'A move, and when it is legal. Indent what it does below it.'],
    ['win, lose, draw', 'End the game. me is the mover, and other the opponent.'],
    ['earn(5), end', 'Play for points instead, and stop.'],
    ['random(1..6), chance(1/3)', 'Roll a die, or toss a bent coin.'],
    ['again', 'The same player moves next.'],
    ['stuck: lose', 'What happens to a player who has no legal move.'],
    ['secret card: [players] 1..3 = 1', 'Each player sees only their own.'],
    ['together move bid(b in 1..3):', 'All choose at once; b[Ann] is Ann’s choice.'],
  ],
  tree: [
    ['players Ann, Bob', 'Who plays. The next line names who moves first.'],
    ['left: Bob', 'A choice, after which Bob moves. Indent his choices below it.'],
    ['right: 3, 1', 'A choice that ends the game, with each player’s payoff.'],
    ['toss: chance', 'Chance moves next.'],
    ['1/2 heads: Ann', 'One of chance’s outcomes, with its probability.'],
    ['left: Bob @unsure', 'Bob cannot tell apart the nodes with the same @name.'],
    ['symbols x, y', 'Payoffs may then be sums such as 2*x - y.'],
  ],
  coalitions: [
    ['players A, B, C', 'Who may join forces.'],
    ['A, B: 90', 'What this group can earn alone.'],
    ['all: 120', 'What everyone earns together.'],
    ['else: 0', 'The worth of every group that is not listed.'],
    ['[51; 50, 49, 1]', 'Or a vote: the quota, and then each voter’s weight.'],
  ],
};

/** Enough of the language to change an example without the manual. */
export function Reference() {
  return (
    <details class="fold">
      <summary>How to write it</summary>
      <dl class="reference">
        {phrases[question.value.tab]?.map(([code, meaning]) => (
          <div key={code}>
            <dt>
              <code>{code}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
