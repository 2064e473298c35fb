from waypost.graph.moderation.blocklist import BlocklistMutations, BlocklistQueries
from waypost.graph.moderation.links import BanMutations, BanQueries
from waypost.graph.moderation.reports import AbuseReportMutations, AbuseReportQueries

QUERIES = (BanQueries, BlocklistQueries, AbuseReportQueries)
MUTATIONS = (BanMutations, BlocklistMutations, AbuseReportMutations)
