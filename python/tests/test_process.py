"""The command, the GIL and Ctrl-C, each seen from outside a process."""

import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import gridcount

COMMAND = Path(sysconfig.get_path("scripts")) / "gridcount"

# Only a hang takes this long.
PATIENCE = 60


def run(*arguments):
    return subprocess.run(arguments, check=False, capture_output=True, text=True, timeout=PATIENCE)


def test_command():
    assert run(COMMAND, "tile", "4x4", "-t", "tetromino").stdout == "117\n"
    assert run(COMMAND, "tile", "4x4", "-t", "nothing").returncode == 2
    assert gridcount.__version__ in run(sys.executable, "-m", "gridcount", "--version").stdout


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell", "elvish"])
def test_completions(shell):
    assert "up-to-symmetry" in run(COMMAND, "completions", shell).stdout


def test_ctrl_c_ends_the_command():
    arguments = [COMMAND, "tile", "8x8", "-t", "domino,L3", "--list"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in errors


@pytest.mark.parametrize("saves", [False, True])
def test_ctrl_c_ends_a_call(tmp_path, saves):
    checkpoint = tmp_path / "checkpoint"
    # The timer's thread can only send the signal if the count has released the GIL.
    script = f"""
import gridcount, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
try:
    problem = gridcount.tilings((20, 20_000), "domino,L3")
    problem.count(mod=10**9 + 7, checkpoint={str(checkpoint) if saves else None!r})
except KeyboardInterrupt:
    print(gridcount.tilings((4, 4), "domino").count())
"""
    assert run(sys.executable, "-c", script).stdout == "36\n"
    assert checkpoint.exists() == saves
