from waypost.graph.links.bulk import BulkMutations
from waypost.graph.links.domains import DomainMutations, DomainQueries
from waypost.graph.links.fetching import FetchMutations, FetchQueries
from waypost.graph.links.mutations import LinkMutations
from waypost.graph.links.qr import QrMutations, QrQueries
from waypost.graph.links.queries import LinkQueries
from waypost.graph.links.tags import TagMutations, TagQueries

QUERIES = (LinkQueries, TagQueries, DomainQueries, QrQueries, FetchQueries)
MUTATIONS = (LinkMutations, BulkMutations, TagMutations, DomainMutations, QrMutations, FetchMutations)
