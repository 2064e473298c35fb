"""Reports, and the click counts that links show."""
