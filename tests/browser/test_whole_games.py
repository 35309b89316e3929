"""Whole games against the real engines, from the home screen to the result."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def engines():
    return None


@pytest.mark.timeout(900)  # the engines may have to be compiled first
def test_a_player_who_takes_the_first_move_on_offer_finishes_all_three_games(game):
    page = game.page
    result = page.locator(".caption:is([data-mood=won], [data-mood=over])")
    offered = page.locator("[data-cell].target").or_(
        page.locator(".board:not(:has(.target)) [data-cell].open")
    )
    page.goto("/")
    for title, level in (("Fourcube", "4"), ("Cubic", "Intermediate"), ("Checkers", "Harry")):
        page.get_by_role("link", name=title).click()
        if title != "Fourcube":
            game.click("Start")
        game.is_ready()
        page.locator(".level").get_by_role("radio", name=level).click()
        while not result.count():
            moves_made = game.moves.text_content()
            offered.first.click()
            if not page.locator(".target").count():
                expect(game.moves).not_to_have_text(moves_made)
                expect(offered.or_(result).first).to_be_visible(timeout=600_000)
        game.says(re.compile("wins|Draw|CATS"))
        page.go_back()
