"""Times this checkout beside another commit, in turns, so that both meet the same load."""
