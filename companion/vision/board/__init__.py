"""The board and the table's places: teaching them, following them, and reading the stones."""
