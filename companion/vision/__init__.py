"""From pictures to what lies on the table, and from pictures to profiles."""
