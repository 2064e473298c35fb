"""Short links and the pages that their visitors see."""
