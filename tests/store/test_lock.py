import subprocess
import sys

import pytest

from companion.store.lock import AlreadyRunningError, only_copy

HOLDER = "from companion.store.lock import only_copy\nwith only_copy(): print(flush=True); input()"


def test_a_second_copy_is_refused_until_the_first_has_gone_even_by_a_crash():
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        first.stdout.readline()
        with pytest.raises(AlreadyRunningError, match="another copy is running"), only_copy():
            pass
        first.kill()
    for _ in range(2):
        with only_copy():
            pass
