"""Shortest solutions to sliding-tile puzzles of any shape, and the search behind them.

>>> import slidewise
>>> slidewise.solve([[0, 8, 6], [2, 7, 5], [1, 3, 4]]).cost
24
"""

from ._answers import Mark, Marks, Replacement, Shortened, apply, mark, shorten
from ._commands import audit, check, compare, generate, solve, solve_many, trace, tree
from ._inputs import BoardLike
from ._native import VERSION, Board, LimitError, Node
from ._options import Options
from ._results import Audit, Check, Comparison, Counterexample, Inconsistency, Result, Tree, TreeNode

__version__ = VERSION

__all__ = [
    "Audit",
    "Board",
    "BoardLike",
    "Check",
    "Comparison",
    "Counterexample",
    "Inconsistency",
    "LimitError",
    "Mark",
    "Marks",
    "Node",
    "Options",
    "Replacement",
    "Result",
    "Shortened",
    "Tree",
    "TreeNode",
    "apply",
    "audit",
    "check",
    "compare",
    "generate",
    "mark",
    "shorten",
    "solve",
    "solve_many",
    "trace",
    "tree",
]
