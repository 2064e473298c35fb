"""Creating, changing and finding links."""
