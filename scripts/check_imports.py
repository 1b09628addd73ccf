#!/usr/bin/env python3
"""Holds `src/` to docs/code-map.md, and exits 1 with a line for each breach.

Each room uses only the rooms above it in the map's first table. No files or subfolders of a folder import
each other in a ring. Only `OUTER_ROOMS` name the clock, threads or child processes. Test code is exempt.

    scripts/check_imports.py [CHECKOUT]
"""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]

OUTER_ROOMS = ("platform", "cli", "server")
SYSTEM = ("std::time::Instant", "std::time::SystemTime", "std::thread", "std::process")
COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
TEST_ITEM = re.compile(r"^( *)#\[cfg\(test\)\]\n(?:[^{;]*;|[^;]*?\{.*?^\1\})", re.DOTALL | re.MULTILINE)
USE = re.compile(r"\buse ([^;]+);")
INLINE_PATH = re.compile(r"(?<![\w:])[a-z_]\w*(?:::\w+)+")


def expand(tree: str) -> Iterator[str]:
    """`a::{b, c::d}` as `a::b` and `a::c::d`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        leaves = (group[1] + leaf.strip() for leaf in group[2].split(",") if leaf.strip())
        tree = tree.replace(group[0], ",".join(leaves))
    return (leaf.strip().removesuffix("::self") for leaf in tree.split(","))


class Crate:
    """What each module imports under which name, and the paths that its code mentions."""

    def __init__(self, source: Path) -> None:
        self.imports: dict[Name, dict[str, Name]] = {}
        self.mentions: dict[Name, set[Name]] = {}
        for file in sorted(source.rglob("*.rs")):
            parts = file.relative_to(source).with_suffix("").parts
            if parts != ("main",) and not any(part.endswith("tests") for part in parts):
                self.read(parts[:-1] if parts[-1] in ("mod", "lib") else parts, file.read_text("utf-8"))

    def read(self, module: Name, text: str) -> None:
        code = TEST_ITEM.sub("", COMMENT_OR_LITERAL.sub("", text))
        body = USE.sub("", code)
        leaves = [leaf.partition(" as ") for tree in USE.findall(code) for leaf in expand(tree)]
        named = [(alias or path.split("::")[-1], tuple(path.split("::"))) for path, _, alias in leaves]
        self.imports[module] = dict(named)
        self.mentions[module] = {tuple(path.split("::")) for path in INLINE_PATH.findall(body)}
        # A name that a module only passes on is no use of it.
        words = set(re.findall(r"\w+", body))
        passed_on = {leaf for tree in re.findall(r"\bpub\S* use ([^;]+);", code) for leaf in expand(tree)}
        self.mentions[module] |= {
            path for name, path in named if "::".join(path) not in passed_on or name in words
        }

    def definer(self, module: Name, path: Name) -> Name | None:
        """Where `path`, as written in `module`, is defined, past any re-exports; `None` in another crate."""
        for place, step in enumerate(path):
            if step in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[step]
            elif (*module, step) in self.imports and not (
                place == len(path) - 1 and step in self.imports[module]
            ):
                module = (*module, step)
            elif self.imports[module].get(step, (step,)) != (step,):
                target = self.imports[module][step] + path[place + 1 :]
                return (
                    None
                    if target[0] == step and (*module, step) not in self.imports
                    else self.definer(module, target)
                )
            else:
                return module if place else None
        return module

    def uses(self) -> Iterator[tuple[Name, Name]]:
        for module, paths in self.mentions.items():
            definers = {self.definer(module, path) for path in paths}
            yield from ((module, used) for used in sorted(filter(None, definers)) if used != module)


def rings(graph: dict[str, list[str]]) -> Iterator[list[str]]:
    """Cycles, each cut once it is found, until none is left."""
    while True:
        try:
            return graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            ring = error.args[1][::-1]
            yield ring
            graph[ring[0]] = [used for used in graph[ring[0]] if used != ring[1]]


def breaches(crate: Crate, rooms: list[str]) -> Iterator[str]:
    present = {module[0] for module in crate.imports if module}
    yield from (f"{room}/ is in src/ or in the map, but not in both" for room in sorted(present ^ set(rooms)))
    folders: dict[Name, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for user, used in crate.uses():
        if user and user[0] in rooms and used[0] in rooms[rooms.index(user[0]) + 1 :]:
            yield f"{'/'.join(user)} uses {'/'.join(used)}, which is below it in the map"
        user, used = (*user, "mod"), (*used, "mod")
        if depth := next(depth for depth in range(len(user)) if user[depth] != used[depth]):
            folders[user[:depth]][user[depth]].append(used[depth])
    for folder, graph in folders.items():
        yield from (
            f"a ring of imports in {'/'.join(folder)}/: {' uses '.join(ring)}" for ring in rings(graph)
        )
    for module, paths in crate.mentions.items():
        named = {name for name in SYSTEM for path in paths if "::".join(path).startswith(name)}
        if named and module[0] not in OUTER_ROOMS:
            yield f"{'/'.join(module)} names {', '.join(sorted(named))}; that belongs in platform/"


def main() -> None:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1]
    table = next(
        part for part in (root / "docs/code-map.md").read_text("utf-8").split("\n\n") if part[0] == "|"
    )
    rooms = [room for row in table.splitlines() for room in re.findall(r"`(\w+)/`", row.split("|")[1])]
    sys.exit("\n".join(breaches(Crate(root / "src"), rooms)) or None)


if __name__ == "__main__":
    main()
