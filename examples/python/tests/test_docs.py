"""Runs each `python` block of the docs, which must print the `text` block that follows it."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)


def test_every_script_has_its_output():
    assert len(EXAMPLES) == PAGE.count("```python") > 0


@pytest.mark.parametrize(("script", "output"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_a_script_prints_what_the_page_says(script, output, capsys):
    exec(script, {})
    assert capsys.readouterr().out == output
