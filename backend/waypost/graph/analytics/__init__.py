"""Reports, the live feed, and the click counts that links show."""

from waypost.graph.analytics.live import LiveQueries, LiveSubscriptions
from waypost.graph.analytics.reports import ReportQueries
from waypost.graph.analytics.shares import ShareMutations, ShareQueries

QUERIES = (ReportQueries, LiveQueries, ShareQueries)
MUTATIONS = (ShareMutations,)
SUBSCRIPTIONS = (LiveSubscriptions,)
