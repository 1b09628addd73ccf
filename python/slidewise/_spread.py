"""One proof, spread over the workers of a cluster as pieces: some of an iteration's subtrees each."""

from __future__ import annotations

import dataclasses
import json
import math
import os
import threading
import time
import uuid
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from distributed import Client, Future, get_worker

from . import _native
from ._inputs import one_problem
from ._options import request
from ._results import Result

SAVE_EVERY = 20.0
# A turn takes this share of the time so far, within these seconds. The last turns of an iteration leave
# workers idle, so they must be short beside it.
TURN_SHARE, SHORTEST_TURN, LONGEST_TURN = 0.02, 0.1, 10.0
# How long stopped pieces get to hand back what they have left.
PATIENCE = 2.0

Proof = dict[str, Any]

# On a worker: the turns that are running, each with the name of its proof.
_running: dict[_native.Request, str] = {}


def turn_seconds(elapsed: float) -> float:
    return min(max(elapsed * TURN_SHARE, SHORTEST_TURN), LONGEST_TURN)


class Turn(NamedTuple):
    proof: Proof
    result: Result
    is_paused: bool
    """Whether only its time ended it."""


def _take_turn(
    name: str, text: str, options: dict[str, Any], proof: str, is_piece: bool, seconds: float
) -> tuple[str, str, bool]:
    limit = get_worker().memory_manager.memory_limit
    settings: Any = {"threads": 1, "max_memory": limit // 2 if limit else None, **options}
    asked = request(settings)
    _running[asked] = name
    try:
        return _native.take_turn(asked, one_problem(asked, text), proof, is_piece, seconds)
    finally:
        del _running[asked]


def _stop_turns(name: str) -> None:
    for asked, owner in list(_running.items()):
        if owner == name:
            _native.cancel(asked)


class SpreadProof:
    """Holds the one true proof. A piece's subtrees stay in it until the piece has come back."""

    def __init__(
        self,
        client: Client,
        problem: _native.Problem,
        options: dict[str, Any],
        checkpoint: str | os.PathLike[str] | None,
        show: Callable[[Proof], None],
    ) -> None:
        self.client, self.problem, self.checkpoint, self.show = client, problem, checkpoint, show
        self.options = {**options, "optimal": "true"}
        self.asked = request(self.options)  # type: ignore[arg-type]
        self.name = f"slidewise-{uuid.uuid4().hex}"
        self.proof: Proof = json.loads(_native.exchange_proof(self.asked, problem, checkpoint, None))
        # Each has the iteration as it was sent.
        self.pieces: dict[Future[Any], dict[str, Any]] = {}
        self.turns: list[Result] = []
        self.returned = threading.Event()
        self.started = self.saved = time.monotonic()
        self.deadline = self.started + _native.time_limit(self.asked)

    def run(self) -> Result:
        try:
            last = self._lead()
            while last.is_paused and time.monotonic() < self.deadline:
                last = self._share() or self._lead()
        finally:
            self._stop()
            self._save()
        tables = max(turn.table_seconds for turn in self.turns)
        return dataclasses.replace(
            last.result,
            id=self.problem.id,
            expanded=sum(turn.expanded for turn in self.turns),
            generated=sum(turn.generated for turn in self.turns),
            max_depth=max(turn.max_depth for turn in self.turns),
            seconds=max(0.0, time.monotonic() - self.started - tables),
            table_seconds=tables,
        )

    def _lead(self) -> Turn:
        """One worker raises the bound and begins the next iteration."""
        turn = self._read(self._submit(self.proof, is_piece=False))
        self.proof = turn.proof
        return turn

    def _share(self) -> Turn | None:
        """Deals out the iteration's subtrees until none is left, unless a piece ends the whole proof."""
        iteration = self.proof["iteration"]
        threads = self._threads()
        while self.pieces or iteration["subtrees"]:
            while iteration["subtrees"] and len(self.pieces) < threads:
                # Neighbours in the list are of like size. Some stay back, for whoever is done first.
                piece = iteration | {"subtrees": iteration["subtrees"][:: threads + 1]}
                self.pieces[self._submit(self.proof | {"iteration": piece}, True)] = piece
                # Only now, so that a Ctrl-C between any two lines leaves every subtree in the proof.
                del iteration["subtrees"][:: threads + 1]
            self._wait(any, 1)
            for turn in [self._take_back(future) for future in list(self.pieces) if future.done()]:
                if not turn.is_paused or time.monotonic() >= self.deadline:
                    return turn
            self.show(self.proof)
            if time.monotonic() - self.saved >= SAVE_EVERY:
                self._save()
                threads = self._threads()
        return None

    def _take_back(self, future: Future[Any]) -> Turn:
        turn = self._read(future)
        if turn.result.status != "invalid":
            iteration, sent = self.proof["iteration"], self.pieces[future]
            left = turn.proof["iteration"] or sent
            iteration["subtrees"] += left["subtrees"]
            if left["partitions"] != sent["partitions"]:
                # That worker lacks their tables, and would otherwise choose again in every turn.
                iteration["partitions"] = left["partitions"]
            iteration["expanded"] += turn.result.expanded
            if turn.proof["best"] is not None and turn.proof["cost"] < (self.proof["cost"] or math.inf):
                self.proof |= {name: turn.proof[name] for name in ("best", "cost")}
            del self.pieces[future]
        return turn

    def _submit(self, proof: Proof, is_piece: bool) -> Future[Any]:
        now = time.monotonic()
        seconds = turn_seconds(now - self.started)
        left = {"time_limit": max(0.0, self.deadline - now)} if self.deadline < math.inf else {}
        arguments = (self.name, self.problem.text(), self.options | left, json.dumps(proof), is_piece)
        key = (self.name, uuid.uuid4().hex)
        future: Future[Any] = self.client.submit(_take_turn, *arguments, seconds, key=key)
        future.add_done_callback(lambda _: self.returned.set())
        return future

    def _wait(self, enough: Callable[[Iterable[bool]], bool], seconds: float) -> None:
        """For `any` or `all` of the pieces. Dask's own `wait` works only on the default client."""
        deadline = time.monotonic() + seconds
        while not enough(future.done() for future in self.pieces):
            if not self.returned.wait(deadline - time.monotonic()):
                break
            self.returned.clear()

    def _read(self, future: Future[Any]) -> Turn:
        """Dask runs a turn again if its worker is lost."""
        proof, result, is_paused = future.result()
        self.turns.append(Result.from_json(result))
        return Turn(json.loads(proof), self.turns[-1], is_paused)

    def _threads(self) -> int:
        return max(1, sum(self.client.nthreads().values()))

    def _stop(self) -> None:
        if self.client.status != "running":
            return
        self.client.run(_stop_turns, self.name, on_error="ignore")
        self._wait(all, PATIENCE)
        for future in [future for future in self.pieces if future.status == "finished"]:
            self._take_back(future)
        self.client.cancel(list(self.pieces))

    def _save(self) -> None:
        proof, self.saved = self.proof, time.monotonic()
        if self.pieces:
            lent = [subtree for piece in self.pieces.values() for subtree in piece["subtrees"]]
            proof = proof | {
                "iteration": proof["iteration"] | {"subtrees": proof["iteration"]["subtrees"] + lent}
            }
        _native.exchange_proof(self.asked, self.problem, self.checkpoint, json.dumps(proof))
