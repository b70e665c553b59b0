"""What a notebook is given to draw."""

import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

import rulesolve

CHROMIUM = shutil.which("chromium-headless-shell")


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def drawing(thing):
    """The data in the frame's page, and the caption. Nothing else may have become an element."""
    output = Markup(thing._repr_html_())
    (_, frame), (caption, _) = output.elements
    assert (frame["sandbox"], caption) == ("allow-scripts", "code")
    page = Markup(frame["srcdoc"])
    assert [tag for tag, _ in page.elements if tag in ("script", "img")] == ["script", "script"]
    (data,) = (json.loads(text) for text in page.texts if text.startswith('{"scene"'))
    return data, "".join(output.texts)


def test_a_state_and_an_answer_bring_their_boards(eight):
    data, caption = drawing(eight.goal)
    assert [data["scene"]["symbols"][cell]["name"] for cell in data["state"]["cells"]] == list("_12345678")
    assert (data["answer"], caption) == (None, "_ 1 2/3 4 5/6 7 8")
    data, caption = drawing(eight.solve(strategy="astar"))
    assert (len(data["answer"]["moves"]), caption) == (26, "Solved in 26 moves, which is the shortest.")


def test_a_line_that_is_drawn_folded_has_the_height_for_it(eight):
    def height(puzzle):
        return int(re.search(r"height: (\d+)px", Markup(puzzle._repr_html_()).elements[0][1]["style"])[1])

    assert height(rulesolve.load("cube3")) > height(eight)


def test_users_text_stays_text():
    title, node = "</script></iframe><img src=x> &amp;", "<img src=y>"
    puzzle = rulesolve.compile(f"puzzle \"{title}\"\ngraph\n  '{node}' -> G 1\nstart '{node}'\ngoal G\n")
    for thing in puzzle, puzzle.initial, puzzle.solve():
        assert drawing(thing)[0]["scene"]["title"] == title
    assert node in drawing(puzzle.initial)[1]


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium-headless-shell")
def test_a_browser_draws_them(tmp_path):
    def rendered(thing):
        path = tmp_path / "output.html"
        path.write_text(Markup(thing._repr_html_()).elements[0][1]["srcdoc"], encoding="utf-8")
        flags = ["--disable-background-networking", f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        return Markup(
            subprocess.check_output([CHROMIUM, *flags, path.as_uri()], encoding="utf-8", timeout=120)
        )

    answer = rulesolve.load("romania_graph").solve(strategy="ucs")
    pictures = [attributes for tag, attributes in rendered(answer.path[1]).elements if tag == "svg"]
    assert [picture["aria-label"] for picture in pictures] == ["Sibiu"]
    assert "Pitesti to Bucharest" in rendered(answer).texts
