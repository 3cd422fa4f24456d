"""Commands for developers. They are not shipped."""
