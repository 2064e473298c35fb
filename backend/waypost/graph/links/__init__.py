from waypost.graph.links.mutations import LinkMutations
from waypost.graph.links.queries import LinkQueries

QUERIES = (LinkQueries,)
MUTATIONS = (LinkMutations,)
