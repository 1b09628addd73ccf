"""What the package assumes of pandas, of the user's program and of signals."""

import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import slidewise

EASY = "1 2 3/4 0 5/7 8 6"


def test_other_columns_of_a_data_frame_may_hold_anything() -> None:
    frame = pd.DataFrame(
        {
            "board": [EASY, EASY],
            "goal": pd.array([pd.NA, "blank-last"], dtype="string"),
            "when": [pd.Timestamp("2020-01-01"), pd.NaT],
            "score": [np.inf, np.nan],
            ("a", "pair"): [object(), {"nested": [np.nan, b"bytes"]}],
        }
    )
    assert [result.cost for result in slidewise.solve_many(frame)] == [2, 2]


def test_each_call_starts_the_heuristic_program_afresh(tmp_path: Path) -> None:
    script = tmp_path / "h.sh"
    for h in (0, 1):
        script.write_text(f"while read board; do echo {h}; done")
        assert slidewise.tree(EASY, heuristic_command=f"sh '{script}'").nodes[0].h == h


def test_ctrl_c_ends_the_command_without_a_traceback() -> None:
    command = [sys.executable, "-m", "slidewise", "solve", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as child:
        assert child.stdin and child.stdout and child.stderr
        print(EASY, file=child.stdin, flush=True)
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.wait(60), child.stderr.read()) == (130, "")
