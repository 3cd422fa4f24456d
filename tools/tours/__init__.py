"""Tours that pass every screen. Each yields a name wherever a picture is to be taken."""

from tools.tours.by_touch import before_the_game, board_game, card_game, levels_only
from tools.tours.staging import Tour
from tools.tours.with_camera import set_up, taught_table, verdicts

TOURS: dict[str, Tour] = {
    tour.__name__: tour
    for tour in (before_the_game, board_game, card_game, levels_only, verdicts, set_up, taught_table)
}
