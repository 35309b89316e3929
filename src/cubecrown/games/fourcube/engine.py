"""The Fourcube engine."""

from pathlib import Path

from cubecrown.core.analysis import Analysis
from cubecrown.core.engine import Engine
from cubecrown.core.search import Search
from cubecrown.games.fourcube import files, styles
from cubecrown.games.fourcube.book import load_knowledge
from cubecrown.games.fourcube.deliberation import Deliberation
from cubecrown.games.fourcube.inquiry import Inquiry
from cubecrown.games.fourcube.levels import LEVELS
from cubecrown.games.fourcube.options import Options
from cubecrown.games.fourcube.proof.prover import Prover
from cubecrown.games.fourcube.rules import Fourcube
from cubecrown.games.fourcube.scores import WIN

_MEGABYTES = 30


class FourcubeEngine(Engine[Fourcube]):
    """Plays Fourcube and Faircube. `folder` holds its books."""

    game = "fourcube"
    levels = LEVELS

    def __init__(self, seed: int | None = None, *, folder: str | Path = files.SHIPPED) -> None:
        super().__init__(seed)
        self._knowledge = load_knowledge(Path(folder))
        self._prover = Prover(self._knowledge.network, _MEGABYTES, self._knowledge.book.keys)
        self._won: Fourcube | None = None  # the position whose proof the prover still holds

    def _analyse(self, position: Fourcube, search: Search) -> Analysis:
        return self._deliberate(position, search, needs_verdict=True)

    def _choose(self, position: Fourcube, level: str, search: Search) -> Analysis:
        if level in styles.STYLES:
            return styles.play(styles.STYLES[level], position, search, self._random)
        return self._deliberate(position, search, needs_verdict=False)

    def _deliberate(self, position: Fourcube, search: Search, *, needs_verdict: bool) -> Analysis:
        # A proof is kept for the rest of its game, so that a win once found is never let slip.
        won = self._won
        if won is None or won.red & ~position.red or won.yellow & ~position.yellow:
            self._forget()
        inquiry = Inquiry(position, search, self._knowledge, self._prover)
        options = Options(position, self._random)
        analysis = Deliberation(inquiry, options).run(needs_verdict=needs_verdict)
        if analysis.outcome == "win" and analysis.plies is None and analysis.nodes:
            self._won = position
        return analysis

    def _final_score(self, position: Fourcube) -> int:
        return -WIN if position.completed_lines else 0

    def _forget(self) -> None:
        self._won = None
        self._prover.clear()
