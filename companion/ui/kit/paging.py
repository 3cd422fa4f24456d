"""A long list, shown a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from companion.ui.kit.buttons import Button, icon_button

Item = TypeVar("Item")


class Paging:
    """`room` gives the number of items on a page."""

    def __init__(self, room: Callable[[], int], changed: Callable[[], object]) -> None:
        self._room, self._changed = room, changed
        self._page = 0

    def shown(self, items: Sequence[Item]) -> Sequence[Item]:
        first = self._page_among(len(items)) * self._room()
        return items[first : first + self._room()]

    def buttons(self, count: int) -> list[Button]:
        page = self._page_among(count)
        more = (page + 1) * self._room() < count
        return [
            icon_button("back", partial(self._turn_to, page - 1), name="previous", enabled=page > 0),
            icon_button("next", partial(self._turn_to, page + 1), enabled=more),
        ]

    def buttons_if_needed(self, count: int) -> list[Button]:
        return self.buttons(count) if count > self._room() else []

    def _page_among(self, count: int) -> int:
        """The list may have grown shorter."""
        return min(self._page, max(0, count - 1) // self._room())

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._changed()
