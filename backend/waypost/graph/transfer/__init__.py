from waypost.graph.transfer.operations import ImportMutations, ImportQueries

QUERIES = [ImportQueries]
MUTATIONS = [ImportMutations]
