import logging

import pytest

from companion.store.logs import log_path, logging_to_file

log = logging.getLogger("companion.test")


def test_the_log_is_bounded_and_keeps_the_latest():
    with logging_to_file():
        for index in range(500):
            log.info("%d %s", index, "x" * 20_000)
    assert sum(path.stat().st_size for path in log_path().parent.iterdir()) <= 3_000_000
    assert ": 499 x" in log_path().read_text()


def test_a_crash_is_logged_and_not_swallowed():
    with pytest.raises(ZeroDivisionError), logging_to_file():
        _ = 1 / 0
    assert "ZeroDivisionError" in log_path().read_text()


def test_a_full_disk_does_not_make_the_log_shout(capsys):
    log_path().parent.mkdir()
    log_path().symlink_to("/dev/full")
    with logging_to_file():
        log.warning("lost")
    assert capsys.readouterr().err == ""
