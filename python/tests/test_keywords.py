"""Type checkers need the keywords as source text, so this test writes them from the table of options."""

from pathlib import Path

from slidewise import _keywords, _native

MARKER = "    # From the table of options:\n"


def test_the_keywords_are_those_of_the_table() -> None:
    file = Path(_keywords.__file__)
    written = file.read_text()
    fields = (f"    {name.replace('-', '_')}: {kind} | None\n" for name, kind in _native.OPTION_TYPES)
    wanted = written.partition(MARKER)[0] + MARKER + "".join(fields)
    if written != wanted:
        file.write_text(wanted)
    assert written == wanted, f"{file.name} has been brought up to date; commit it"
