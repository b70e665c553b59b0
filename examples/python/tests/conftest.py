import pytest

import rulesolve

GAME = """\
title Push

OBJECTS
Background .
white

Wall #
black

Target O
red

Player P
blue

Crate *
orange

LEGEND
@ = Crate and Target

COLLISIONLAYERS
Background
Target
Player, Wall, Crate

RULES
[ > Player | Crate ] -> [ > Player | > Crate ]

WINCONDITIONS
all Target on Crate

LEVELS
P*O

message Now two steps.

P*.O
"""


@pytest.fixture(scope="session")
def eight():
    return rulesolve.load("eight")


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "push.txt"
    path.write_text(GAME)
    return path
