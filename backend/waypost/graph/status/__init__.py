from waypost.graph.status.server import StatusQueries

QUERIES = (StatusQueries,)
