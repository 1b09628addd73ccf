"""A digest of the user's own code behind a heuristic or priority, so that an edit to it is noticed.

A function that can be imported is pickled, and so tokenized by Dask, by its name alone.
"""

from __future__ import annotations

import hashlib
import inspect
import io
import os
import re
import sys
import sysconfig
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

_LIBRARIES = [Path(sysconfig.get_path(kind)) for kind in ("stdlib", "purelib", "platlib")]
_INSTALLED = [*_LIBRARIES, Path(__file__).parent]


def sources_digest(options: dict[str, Any]) -> str | None:
    """Covers the modules that the functions in `options` reach, and the files that its command names."""
    words = re.findall(r"""'([^']*)'|"([^"]*)"|([^\s;&|<>()]+)""", options.get("heuristic_command", ""))
    files = {Path("".join(word)) for word in words}
    waiting = [
        module for value in options.values() if callable(value) for module in _modules_in_pickle(value)
    ]
    while waiting:
        module = waiting.pop()
        # The main script's functions are pickled whole, so editing the rest of it changes nothing.
        name = None if module.__name__ == "__main__" else vars(module).get("__file__")
        if name and Path(name) not in files and not any(map(Path(name).is_relative_to, _INSTALLED)):
            files.add(Path(name))
            waiting += filter(None, map(_module_of, vars(module).values()))
    digests = sorted(hashlib.sha256(file.read_bytes()).hexdigest() for file in files if os.path.isfile(file))
    return hashlib.sha256("".join(digests).encode()).hexdigest() if digests else None


def _module_of(value: object) -> ModuleType | None:
    return value if inspect.ismodule(value) else sys.modules.get(str(getattr(value, "__module__", "")))


def _modules_in_pickle(value: object) -> set[ModuleType]:
    modules = set()

    class Recorder(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, part: object) -> None:
            modules.add(_module_of(part))

    Recorder(io.BytesIO()).dump(value)
    return set(filter(None, modules))
