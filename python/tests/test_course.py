"""What a course asks of the package: its search rules, and its own functions."""

import pytest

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


def test_compare_takes_the_users_own_functions():
    def depth(node):
        return node.depth

    searches = ["astar:misplaced", misplaced, ("greedy", misplaced), (depth, None), {"priority": depth}]
    table = slidewise.compare("0 1 2/4 5 3/7 8 6", searches, priority=lambda node: node.g + node.h)
    assert [means["with"] for means in table.means] == [
        "astar:misplaced",
        "astar:misplaced",
        "greedy:misplaced",
        "best-first(depth)",
        "best-first(depth)",
        "best-first(<lambda>)",
    ]
    assert (table[0].expanded, table[0].optimal, table[1].optimal) == (table[1].expanded, True, False)
    with pytest.raises(ZeroDivisionError):
        slidewise.compare(HARD, ["bfs", lambda board: 1 / 0], max_nodes=10)
    with pytest.raises(TypeError, match="not a search"):
        slidewise.compare(HARD, [3])


def test_things_to_hand_in():
    page = slidewise.tree("BBBWWEW", layout="page")
    assert page.omitted == 0 and int(page.svg.split('"')[3]) <= 1600
    assert "| closed" in slidewise.trace("EWBWBWB")
    sets = [
        slidewise.generate(shape="3x3", count=5, seed=1, distance=d) for d in ("4..6", (4, 6), range(4, 7))
    ]
    assert sets[0] == sets[1] == sets[2]
    assert all(4 <= slidewise.solve(board).cost <= 6 for board in sets[0])


def test_costs_partial_goals_and_all_solutions():
    board = "2 3 6/1 0 7/4 8 5"
    by_number = {tile: tile for tile in range(1, 9)}
    assert [slidewise.solve(board, tile_cost=costs).cost for costs in ("number", by_number)] == [63, 63]
    row = slidewise.solve("7 2 8/6 0 4/3 1 5", goal="? ? ?/4 ? 6/7 8 ?")
    assert (row.cost, row.goal) == (20, "? ? ?/4 ? 6/7 8 ?")
    hardest = slidewise.solve("8 6 7/2 5 4/3 0 1", all=True, max_solutions=3)
    assert (hardest.count, len(hardest.solutions)) == (40, 3)
