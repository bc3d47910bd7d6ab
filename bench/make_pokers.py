"""Kuhn and Leduc poker with any number of ranks, as a tree and as the linear program of its sequence form."""
from collections import defaultdict
from fractions import Fraction
from math import lcm
from pathlib import Path
from typing import NamedTuple


class Rules(NamedTuple):
    suits: int
    bets: tuple[int, ...]  # The size in each round. A shared card is dealt between rounds.
    most_raises: int


class Hand(NamedTuple):
    cards: tuple[int, ...] = ()  # Each player's, then the shared one.
    rounds: tuple[str, ...] = ()  # The moves of each: f folds, c checks or calls, and r bets or raises.
    stakes: tuple[int, ...] = (1, 1)
    chance: Fraction = Fraction(1)
    sequences: tuple[str, ...] = ('0', '0')  # Each player's last set and move.


class InformationSet(NamedTuple):
    number: int
    sequence: str
    moves: str


RULES = {'kuhn': Rules(1, (1,), 1), 'leduc': Rules(2, (2, 4), 2)}


class Poker:
    def __init__(self, rules: Rules, ranks: int) -> None:
        self.rules = rules
        self.ranks = ranks
        self.lines = ['EFG 2 R "poker" { "First" "Second" }', '""']
        self.deals = 0
        self.outcomes: dict[int, int] = {}
        self.sets: list[dict[object, InformationSet]] = [{}, {}]
        self.payoffs: dict[tuple[str, ...], Fraction] = defaultdict(Fraction)
        self.deal(Hand())

    def deal(self, hand: Hand) -> None:
        deck = self.ranks * self.rules.suits - len(hand.cards)
        odds = {rank: Fraction(left, deck) for rank in range(self.ranks)
                if (left := self.rules.suits - hand.cards.count(rank))}
        self.deals += 1
        actions = ' '.join(f'"{rank}" {chance}' for rank, chance in odds.items())
        self.lines.append(f'c "" {self.deals} "" {{ {actions} }} 0')
        for rank, chance in odds.items():
            dealt = hand._replace(cards=(*hand.cards, rank), chance=hand.chance * chance)
            if hand.cards:
                self.choose(dealt._replace(rounds=(*hand.rounds, '')))
            else:
                self.deal(dealt)

    def choose(self, hand: Hand) -> None:
        *earlier, past = hand.rounds
        player = len(past) % 2
        moves = 'f' * past.endswith('r') + 'c' + 'r' * (past.count('r') < self.rules.most_raises)
        new = InformationSet(len(self.sets[player]) + 1, hand.sequences[player], moves)
        number = self.sets[player].setdefault((hand.cards[player], hand.cards[2:], hand.rounds), new).number
        actions = ' '.join(f'"{move}"' for move in moves)
        self.lines.append(f'p "" {player + 1} {number} "" {{ {actions} }} 0')
        for move in moves:
            stakes, sequences = list(hand.stakes), list(hand.sequences)
            stakes[player] = stakes[1 - player] + self.rules.bets[len(earlier)] * (move == 'r')
            sequences[player] = f'{number}{move}'
            after = Hand(hand.cards, (*earlier, past + move), tuple(stakes), hand.chance, tuple(sequences))
            if move == 'f':
                self.pay(after, hand.stakes[1] if player == 1 else -hand.stakes[0])
            elif move == 'r' or not past:
                self.choose(after)
            elif len(hand.rounds) < len(self.rules.bets):
                self.deal(after)
            else:
                first, second = ((card in hand.cards[2:], card) for card in hand.cards[:2])
                self.pay(after, stakes[0] * ((first > second) - (first < second)))

    def pay(self, hand: Hand, amount: int) -> None:
        outcome = self.outcomes.setdefault(amount, len(self.outcomes) + 1)
        self.lines.append(f't "" {outcome} "" {{ {amount}, {-amount} }}')
        self.payoffs[hand.sequences] += hand.chance * amount

    def linear_program(self) -> str:
        """x weighs the first player's sequences, and v is the scaled worth of each set of the second."""
        scale = lcm(*(payoff.denominator for payoff in self.payoffs.values()))
        caps = {'0': ['v0']}
        for number, sequence, moves in self.sets[1].values():
            caps[sequence].append(f'- v{number}')
            caps.update({f'{number}{move}': [f'v{number}'] for move in moves})
        for (first, second), payoff in self.payoffs.items():
            if payoff:
                caps[second].append(f'{"-" if payoff > 0 else "+"} {abs(payoff) * scale} x{first}')
        rows = ['x0 = 1', *('\n  '.join(terms) + ' <= 0' for terms in caps.values())]
        rows += [' + '.join(f'x{number}{move}' for move in moves) + f' - x{sequence} = 0'
                 for number, sequence, moves in self.sets[0].values()]
        constraints = ''.join(f' c{at}: {row}\n' for at, row in enumerate(rows))
        bounds = ''.join(f' v{number} free\n' for number in range(len(self.sets[1]) + 1))
        return f'Maximize\n obj: v0\nSubject To\n{constraints}Bounds\n{bounds}End\n'


def write(path: Path) -> None:
    """Writes kuhn-N or leduc-N, as .efg or .lp."""
    name, ranks = path.stem.split('-')
    poker = Poker(RULES[name], int(ranks))
    path.write_text(poker.linear_program() if path.suffix == '.lp' else '\n'.join(poker.lines) + '\n')
