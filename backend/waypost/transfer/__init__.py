"""Moving links in from files, and out again."""
