import pytest

import slidewise

KLOTSKI = "HAAI/HAAI/JBBK/JNOK/P..Q"


def test_a_tray_is_solved_and_its_moves_are_marked():
    result = slidewise.solve(KLOTSKI.split("/"), puzzle="blocks")
    assert (result.cost, result.optimal, result.goal) == (81, True, "????/????/????/?AA?/?AA?")
    assert str(result.boards[-1])[-3:-1] == "AA"
    assert slidewise.check(KLOTSKI, result.moves, puzzle="blocks").verdict == "shortest"
    assert slidewise.check(KLOTSKI, result, puzzle="blocks").verdict == "shortest"


def test_a_tray_that_was_not_asked_for_is_announced():
    with pytest.warns(UserWarning, match="rush-hour"):
        assert slidewise.solve("..B./AAB./..../....").moves == "B down 2, A right 2"


def test_positions_of_a_tray_are_generated_at_a_distance():
    boards = slidewise.generate("..B./AABC/...C/.DD.", count=2, seed=1, distance=2, puzzle="rush-hour")
    assert [slidewise.solve(board, puzzle="rush-hour").cost for board in boards] == [2, 2]
