import json


def test_it_times_real_reading(level8):
    figures = json.loads(level8("bench", "--quick", "--json").stdout)
    assert figures["cards_read"] == figures["cards_laid"] == 20
    assert figures["table_seconds"] > 0
    assert figures["slowest_move_seconds"] >= figures["move_seconds"] > 0
