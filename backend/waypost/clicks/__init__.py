"""A click's way into the database: the journal, the drain, enrichment, raw rows and rollups."""
