"""Every misuse raises an exception that says what is wrong."""

import pytest

import rulesolve


@pytest.mark.parametrize(("name", "goal"), [("eight", "1 2 3/4 5 6/7 8 _"), ("jugs", None)])
def test_states_and_moves_of_another_puzzle_are_refused(eight, name, goal):
    other = rulesolve.load(name, goal=goal)
    state, own_move = other.initial, eight.actions(eight.initial)[0]
    move = other.actions(state)[0]
    calls = [
        *(
            (method, state)
            for method in (eight.actions, eight.is_goal, eight.goal_test, eight.h, eight.value)
        ),
        (eight.result, state, own_move),
        (eight.result, eight.initial, move),
        (eight.action_cost, eight.initial, move),
        (eight.action_cost, eight.initial, own_move, state),
        (eight.path_cost, 0, eight.initial, None, state),
    ]
    for method, *arguments in calls:
        with pytest.raises(rulesolve.Error, match="belongs to another puzzle"):
            method(*arguments)
    for theirs, ours in (state, eight.initial), (move, own_move):
        assert theirs != ours
        with pytest.raises(rulesolve.Error, match="no order"):
            sorted([theirs, ours])


def test_a_move_that_is_not_allowed_is_refused(eight):
    start = eight.initial
    up = eight.actions(start)[0]
    for method in eight.result, eight.action_cost:
        with pytest.raises(
            rulesolve.Error, match=r"`U up at \(1, 1\)` is not allowed in `7 _ 4/5 2 6/8 3 1`"
        ):
            method(eight.result(start, up), up)
    with pytest.raises(rulesolve.Error, match="does not lead to"):
        eight.action_cost(start, up, start)
    with pytest.raises(rulesolve.Error, match="no move leads"):
        eight.path_cost(0, start, None, start)


@pytest.mark.parametrize(
    "call",
    [
        lambda puzzle: puzzle.actions("7 2 4/5 _ 6/8 3 1"),
        lambda puzzle: puzzle.result(puzzle.initial, "U"),
        lambda puzzle: puzzle.h(None),
        lambda puzzle: puzzle.solve("astar"),
        lambda puzzle: puzzle.solve(heuristic=len),
        lambda puzzle: puzzle.solve(order=[1, 2]),
        lambda puzzle: puzzle.initial < 3,
        lambda _: rulesolve.load(8),
        lambda _: rulesolve.load("eight", start=[1, 2, 3]),
        lambda _: rulesolve.load("hanoi", params={"disks": 2.5}),
        lambda _: rulesolve.State(),
    ],
)
def test_an_argument_of_the_wrong_type(eight, call):
    with pytest.raises(TypeError):
        call(eight)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": "a*"}, r"`strategy` cannot be `a\*`\s+help: write one of .*astar"),
        ({"timelimit": 5}, "did you mean `time_limit`"),
        ({"time_limit": -1}, "write a number of seconds"),
        ({"time_limit": float("nan")}, "write a number of seconds"),
        ({"time_limit": True}, "write a number of seconds"),
        ({"max_states": 10**30}, "too large"),
        ({"threads": 0}, "from 1 to 1024"),
        ({"any": "no"}, "must be True or False"),
        ({"weight": 0.5}, "weight"),
        ({"order": "Q"}, "no rule called `Q`"),
        ({"help": True}, "no option called `help`"),
    ],
)
def test_a_wrong_option(eight, options, message):
    with pytest.raises(rulesolve.Error, match=message):
        eight.solve(**options)


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        ("eihgt", {}, "did you mean the bundled puzzle `eight`"),
        ("start o_\ngoal _o\nrule hop: o_ -> _o", {}, "use `compile`"),
        ("hanoi", {"params": {"size": 3}}, "`size`"),
        ("maze", {"level": 0}, "counted from 1"),
        ("maze", {"level": 9}, "there is no level 9"),
        ("maze", {"level": "all"}, "takes one level"),
        ("eight", {"start": "1", "scramble": "U"}, "cannot be given together"),
    ],
)
def test_a_wrong_setup(name, keywords, message):
    with pytest.raises(rulesolve.Error, match=message):
        rulesolve.load(name, **keywords)


def test_a_fault_in_a_state_shows_its_statement():
    puzzle = rulesolve.compile(
        "counter n in 0..9 = 2\ngoal when n == 9\nrule up: if 6 / (n - 3) != 7 do n = n + 1\n"
        "heuristic share = 9 / (3 - n)"
    )
    (up,) = puzzle.actions(puzzle.initial)
    three = puzzle.result(puzzle.initial, up)
    for call in lambda: puzzle.actions(three), lambda: puzzle.result(three, up), puzzle.solve:
        with pytest.raises(rulesolve.Error, match=r"(?s)n=3.*rule up"):
            call()
    with pytest.raises(rulesolve.Error, match="heuristic share"):
        puzzle.h(three, "share")
