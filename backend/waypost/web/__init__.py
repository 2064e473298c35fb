"""HTTP routes other than short links and GraphQL."""
