"""The keys of answers, for editors and type checkers. The manual says what each means."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from ._values import Record

# A Fraction, a Bounded or a Linear. The question decides which, so a union would only demand casts.
Amount = Fraction | Any
Amounts = tuple[Amount, ...]
Texts = tuple[str, ...]


class MoveValue(Record):
    move: str
    value: Amounts
    best: bool
    reason: str


class Equilibrium(Record):
    strategies: tuple[Any, ...]
    value: Amounts
    connected_set: int


class AnswerKeys(Record):
    # In any answer.
    schema: int
    kind: str
    players: Texts
    value: Amounts
    exact: bool
    error_bound: float
    warnings: Texts
    explanation: str
    verified: bool
    confirmed: Texts
    unconfirmed: Texts

    # Games of turns.
    move: str
    moves: tuple[MoveValue, ...]
    to_move: str
    outcome: str
    moves_to_end: int
    line: Texts
    tie: str
    chance_to_win: Amounts
    chance_of_draw: Amount
    expected_moves: Amount
    parameters: Record
    earned: Amounts
    total: Any
    table: tuple[Record, ...]
    swept: Texts
    sweep: tuple[AnswerKeys, ...]
    method: str
    saved: bool
    profile: Record
    starts: tuple[Record, ...]
    distribution: Record
    alpha_beta: Record
    estimate: Amounts
    diagram: Record

    # Trees and matrices.
    symbols: Texts
    strategies: tuple[Any, ...]
    equilibria: tuple[Equilibrium, ...]
    cases: tuple[Record, ...]
    size: tuple[int, ...]
    labels: tuple[Texts, ...]
    scope: str
    weak_dominance: Record
    maximin: Amount
    minimax: Amount
    saddle_points: tuple[tuple[int, int], ...]

    # Coalitions, and other concepts of a solution.
    concept: str
    costs: bool
    veto: Texts
    dummies: Texts
    swings: tuple[Any, ...]
    absolute: Amounts
    empty: bool
    ranges: tuple[Amounts, ...]
    corners: tuple[Amounts, ...]
    claim: Amount
    certificate: tuple[Record, ...]
    largest_excess: Amount

    # Heaps.
    rule: str
    convention: str
    heaps: tuple[int, ...]
    winning_moves: tuple[Record, ...]
    more: bool
    grundy: int
    period: Record
    outcome_period: Record
    searched: int

    # Blackjack and roulette.
    outcomes: tuple[Record, ...]
    outcomes_by_move: Any
    play_on_before_peek: Any
    house_edge: Amount
    chart: tuple[Record, ...]
    exceptions: tuple[Record, ...]
    dealer_cards: tuple[Record, ...]
    removal: tuple[Record, ...]
    variance: Amount
    indices: tuple[Record, ...]
    bets: tuple[Record, ...]
    tens: Amount
    break_even: Amount
    pockets: Any
    pays: Any
    chance_of_winning: Amount

    # stats, check and examples.
    positions: int
    final_positions: int
    branching: Record
    cyclic: bool
    depth: Any
    plays: int
    optimal: bool
    graded: str
    gain: Amounts
    best_replies: tuple[Any, ...]
    examples: tuple[Record, ...]
    name: str
    file: str
    about: str
    text: str
