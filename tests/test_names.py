"""One name for one thing."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
# In Python, and as a dynamic class of Kivy's language.
CLASS = re.compile(r"^\s*class (\w+)[(:]|^<(\w+)@", re.MULTILINE)


def test_no_class_name_is_used_twice():
    places = defaultdict(list)
    for folder in ("companion", "benchmarks", "training"):
        for path in [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.kv")]:
            for match in CLASS.finditer(path.read_text()):
                places[match[1] or match[2]].append(str(path.relative_to(ROOT)))
    assert places["State"] == ["companion/rules/state.py"]
    # The first release's manual shows both of these.
    assert sorted(places.pop("Setup")) == ["companion/rules/setup.py", "companion/sim/studio.py"]
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
