import re
from pathlib import Path


def test_the_examples_in_the_manual_run() -> None:
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 5
    exec("\n".join(examples), {})
