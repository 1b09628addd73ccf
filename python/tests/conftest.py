import os
import signal
from collections.abc import Iterator

import pytest


@pytest.fixture(scope="session", autouse=True)
def scratch_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Keeps the tests, and the workers that they start, out of the user's own table cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLIDEWISE_CACHE", os.fspath(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c() -> None:
    """A background job starts with SIGINT ignored, and a test that sends it would wait for ever."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
