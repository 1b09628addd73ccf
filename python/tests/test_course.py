"""What a course asks of the package: its search rules, and its own functions."""

import slidewise

HARD = "0 8 6/2 7 5/1 3 4"


def misplaced(board):
    return sum(tile not in (0, cell) for cell, tile in enumerate(board, 1))


def test_a_priority_without_ties_or_reopening_is_the_named_search():
    own = slidewise.solve(
        HARD, priority=lambda node: misplaced(node.board), tie_break="fifo", duplicates="generated"
    )
    named = slidewise.solve(HARD, algorithm="greedy", heuristic="misplaced")
    assert (own.steps, own.expanded, own.max_frontier) == (named.steps, named.expanded, named.max_frontier)


def test_moves_are_in_the_notation_asked_for():
    notations = [None, "tile", "blank", "numbers"]
    moves = [slidewise.solve("123405786", notation=notation).moves for notation in notations]
    assert moves == ["LU", "LU", "RD", "5 6"]
    assert slidewise.solve_many(["123456078"], notation="compact")[0].moves == "L2"
