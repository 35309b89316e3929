"""First steps: a short lesson for each game. They need no engine."""

from cubecrown.study.lessons import checkers, cubic, fourcube

LESSONS = {"fourcube": fourcube.STEPS, "cubic": cubic.STEPS, "checkers": checkers.STEPS}
