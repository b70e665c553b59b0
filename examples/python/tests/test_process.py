"""The installed command, threads and Ctrl-C."""

import json
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import pytest

import rulesolve

COMMAND = Path(sysconfig.get_path("scripts")) / "rulesolve"

# Iterative deepening would take years over this board, and needs no memory to speak of.
FAR = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def run(*arguments, **options):
    return subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", timeout=60, **options)


def interrupted(*command):
    """Presses Ctrl-C once the command has printed a line, and gives its exit code and later output."""
    # A job in the background inherits a SIGINT that is ignored. A handler is not inherited.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        signal.signal(signal.SIGINT, inherited)
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        output = process.stdout.read()
        watchdog.cancel()
    return process.returncode, output


def test_the_command_has_its_exit_codes():
    assert run("--version").stdout.split() == ["rulesolve", rulesolve.__version__]
    solved = run("pegline", "--format", "json")
    assert (solved.returncode, json.loads(solved.stdout)["length"]) == (0, 12)
    assert run("eight", "--start", "_ 2 1/3 4 5/6 7 8").returncode == 1
    assert run("--no-such-flag").returncode == 2


def test_the_command_verifies_an_answer():
    assert run("verify", "jugs", "-", input=rulesolve.load("jugs").solve().to_json()).returncode == 0


def test_an_error_has_the_commands_message(tmp_path):
    path = tmp_path / "broken.pz"
    path.write_text("start o_\ngoal _o\nrule hop: o_ => _o\n")
    with pytest.raises(rulesolve.Error, match=r"broken\.pz:3") as raised:
        rulesolve.load(path)
    assert f"{raised.value}\n" == run(path).stderr


def test_ctrl_c_stops_the_command_with_a_report():
    flags = ["--strategy", "iddfs", "--trace", "--trace-steps", "1"]
    code, output = interrupted(COMMAND, "sliding", "--start", FAR, *flags)
    assert code == -signal.SIGINT
    assert "Stopped" in output


def test_other_threads_run_during_a_search_and_ctrl_c_stops_it():
    # The timer's thread can print only if `solve` has let go of the interpreter lock.
    script = f"""
import rulesolve, threading
puzzle = rulesolve.load("sliding", start="{FAR}")
try:
    threading.Timer(0.3, lambda: print("searching", flush=True)).start()
    puzzle.solve(strategy="iddfs")
except KeyboardInterrupt:
    print("interrupted, and then", puzzle.solve(strategy="bfs", max_states=10).outcome)
"""
    assert interrupted(sys.executable, "-c", script) == (0, "interrupted, and then stopped\n")
