import sys

import pytest

import slidewise

BOARD = "1 2 3/4 0 5/7 8 6"


def test_moves_lead_there_and_back():
    assert str(slidewise.apply(BOARD, "LU")) == "1 2 3/4 5 6/7 8 0"
    assert str(slidewise.apply("123456780", slidewise.solve(BOARD), reverse=True)) == BOARD
    with pytest.raises(ValueError, match="step 2 is illegal"):
        slidewise.apply(BOARD, "LL")


def test_a_solution_is_shortened():
    short = slidewise.shorten(BOARD, "LDUU")
    assert (short.moves, short.given_cost, short.replaced) == ("LU", 4, [slidewise.Replacement(2, 3, [], 2)])


def test_what_was_assumed_is_a_warning():
    with pytest.warns(UserWarning, match="one cell short") as caught:
        assert slidewise.solve("4 1 3\n7 2 5\n8 6").cost == 8
    assert caught[0].filename == __file__
    assert slidewise.solve("283164705\n123804765", read="pairs").cost == 5


def test_a_table_names_files_in_its_folder(tmp_path):
    (tmp_path / "ada.txt").write_text("No solution")
    (tmp_path / "class.csv").write_text(f"board,solution\n{BOARD},ada.txt\n{BOARD},LU\n")
    assert [mark.verdict for mark in slidewise.check(tmp_path / "class.csv")] == ["gave-up", "shortest"]


def test_a_class_is_marked(tmp_path):
    for student, program in [("ada", "print('LU')"), ("bob", "1 / 0")]:
        (tmp_path / student).mkdir()
        (tmp_path / student / "solver.py").write_text(program)
    marks = slidewise.mark([BOARD], sorted(tmp_path.iterdir()), run=f'"{sys.executable}" solver.py')
    assert [mark.verdict for mark in marks] == ["shortest", "crashed"]
    assert "ZeroDivisionError" in str(marks) and marks.csv.startswith("submission,id,verdict")
