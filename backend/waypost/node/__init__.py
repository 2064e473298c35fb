"""`waypost serve`: a supervisor that keeps the serving processes and the background one running."""
