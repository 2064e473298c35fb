"""What makes answers quick: the memory and Redis tiers, and rate limits."""
