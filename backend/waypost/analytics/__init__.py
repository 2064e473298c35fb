"""Reports on recorded clicks. Only counts.py and by_link.py know whether rollups or raw rows answer."""
