"""The routes under /api/study/: analysis, puzzles and lessons."""

from starlette.routing import BaseRoute, Mount

from cubecrown.web.services import Services
from cubecrown.web.study.analysis import AnalysisRoutes
from cubecrown.web.study.lessons import LessonRoutes
from cubecrown.web.study.puzzles import PuzzleRoutes


def routes(services: Services) -> list[BaseRoute]:
    parts = (AnalysisRoutes(services), PuzzleRoutes(services), LessonRoutes(services))
    return [Mount("/api/study", routes=[route for part in parts for route in part.routes])]
