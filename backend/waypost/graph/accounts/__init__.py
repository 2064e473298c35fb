from waypost.graph.accounts.keys import KeyMutations, KeyQueries
from waypost.graph.accounts.sessions import SessionMutations
from waypost.graph.accounts.viewer import ViewerQueries

QUERIES = (ViewerQueries, KeyQueries)
MUTATIONS = (SessionMutations, KeyMutations)
