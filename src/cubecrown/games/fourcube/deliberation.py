"""Strength 6 and analysis: prove what can be proved, and estimate the rest.

Alpha-beta puts the moves in order. The solver then divides its time between looking for a win
and looking for the other side's win after the best move; a move that is shown to lose gives way
to the next.
"""

from cubecrown.core.analysis import Analysis
from cubecrown.games.fourcube.inquiry import Inquiry
from cubecrown.games.fourcube.options import DRAWN, LOST, WON, Option, Options
from cubecrown.games.fourcube.resistance import resist
from cubecrown.games.fourcube.scores import answer

# Budgets, in positions expanded.
_GLANCE = 2  # enough for a certificate, or a win that nothing can stop
_FIRST_ROUND, _LARGEST_ROUND = 100, 8_000
_ROUND_GROWTH = 1.5

_ORDERING_DEPTH = 2  # reached before the solver starts
_SOLVER_LEAD = 24  # alpha-beta goes deeper once the solver has had this many times its nodes
_LAST_DEEPENING = 0.4  # of the limit: a later change of mind could not be tested in time


class Deliberation:
    """One search of one position, for its `search.lines` best moves."""

    def __init__(self, inquiry: Inquiry, options: Options) -> None:
        self._inquiry = inquiry
        self._options = options
        self._search = inquiry.search
        self._depth = 0

    def run(self, *, needs_verdict: bool) -> Analysis:
        """Without `needs_verdict`, it ends as soon as only one move is worth playing."""
        inquiry, options = self._inquiry, self._options
        self._find_known_wins()
        if not options.in_question(self._search.lines):
            return self._answer()
        self._find_forcing_losses()
        while self._depth < min(_ORDERING_DEPTH, self._search.depth) and self._deepen():
            pass
        for option in options.ranked():
            self._defend(option, _GLANCE)

        budget = _FIRST_ROUND
        while options.in_question(self._search.lines) and not inquiry.over:
            if not needs_verdict and len(options.not_lost()) == 1:
                break
            self._search.report(self._answer())
            self._round(budget)
            budget = min(int(budget * _ROUND_GROWTH), _LARGEST_ROUND)
            if self._depth >= self._search.depth:
                break
            if self._is_time_to_deepen():
                self._deepen()
        if not options.not_lost():
            resist(inquiry, options)
        return self._answer()

    def _find_known_wins(self) -> None:
        """Forcing wins, the books, and what an earlier search has proved."""
        inquiry, options = self._inquiry, self._options
        if win := inquiry.forcing.shortest(inquiry.mine, inquiry.theirs):
            options.force(WON, win)
            for option in options.all if self._search.lines > 1 else ():
                if not option.settled:
                    other = inquiry.forcing.starting_with(option.cell, inquiry.mine, inquiry.theirs)
                    options.force(WON, other)
        else:
            self._note_proved_win()

    def _note_proved_win(self) -> None:
        for cell in self._inquiry.winning_moves(self._inquiry.my_attack):
            if cell in self._options.by_cell:  # Faircube bars the corner book's first move
                self._options.by_cell[cell].settle(WON)
                return

    def _find_forcing_losses(self) -> None:
        inquiry, options = self._inquiry, self._options
        forcing, mine, theirs = inquiry.forcing, inquiry.mine, inquiry.theirs
        lost = []
        for option in options.all:
            if not option.settled and (win := forcing.find(theirs, mine | 1 << option.cell)):
                option.force(LOST, win)
                lost.append(option)
        for option in lost:
            if not self._search.stopped:
                option.force(LOST, forcing.shortest(theirs, mine | 1 << option.cell))

    def _is_time_to_deepen(self) -> bool:
        inquiry = self._inquiry
        if self._search.depth <= len(self._options.by_cell):
            return True
        behind = inquiry.estimating_nodes * _SOLVER_LEAD <= inquiry.proving_nodes
        return behind and inquiry.share_spent < _LAST_DEEPENING

    def _deepen(self) -> bool:
        """Estimate every move a ply deeper, or none if the limits do not allow them all."""
        found = []
        for option in self._options.all:
            if not option.settled or option.least == DRAWN:
                if (result := self._inquiry.estimate(option.cell, self._depth + 1)) is None:
                    return False
                found.append((option, *result))
        for option, estimate, replies in found:
            option.estimate, option.replies = estimate, replies
        self._depth += 1
        return True

    def _round(self, budget: int) -> None:
        inquiry, options, lines = self._inquiry, self._options, self._search.lines
        if all(option.least != WON for option in options.all):
            verdict = inquiry.ask(inquiry.my_attack, budget)
            if verdict.won:
                self._note_proved_win()
            for option in options.all if verdict.refuted else ():
                option.most = min(option.most, DRAWN)
        wanted = options.in_question(lines)
        share = max(budget // max(len(wanted), 1), _GLANCE)
        for option in wanted if lines > 1 else ():
            self._attack(option, share)
        # Each move that is shown to lose passes its turn to the next best.
        while wanted and not inquiry.over:
            for option in wanted:
                self._defend(option, share)
            tried, wanted = wanted, options.in_question(lines)
            wanted = [option for option in wanted if option not in tried]

    def _attack(self, option: Option, budget: int) -> None:
        if option.most == WON and not option.settled:
            verdict = self._inquiry.ask(self._inquiry.my_attack.after(option.cell), budget)
            if verdict.won:
                option.settle(WON)
            elif verdict.refuted:
                option.most = DRAWN

    def _defend(self, option: Option, budget: int) -> None:
        if option.least == LOST and not option.settled:
            question = self._inquiry.their_attack.after(option.cell)
            verdict = self._inquiry.ask(question, budget)
            if verdict.won:
                option.settle(LOST)
                option.replies = self._inquiry.winning_moves(question)[:1]
            elif verdict.refuted:
                option.least = DRAWN

    def _answer(self) -> Analysis:
        return answer(
            self._options.candidates(self._search.lines),
            settled=self._options.settled,
            depth=self._depth,
            nodes=self._inquiry.nodes,
        )
