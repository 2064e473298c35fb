"""GraphQL calls that several test files make."""

from tests.support.site import ERRORS

RESULTS = f"results {{ link {{ id slug tags status }} {ERRORS} }} {ERRORS}"


async def mutate(user, name, selection="", /, **arguments):
    """`mutate(user, "tagCreate", "tag { id }", name=("String!", "x"))`: each argument with its type."""
    declared = ", ".join(f"${key}: {kind}" for key, (kind, _) in arguments.items())
    passed = ", ".join(f"{key}: ${key}" for key in arguments)
    query = f"mutation({declared}) {{ {name}({passed}) {{ {selection} {ERRORS} }} }}".replace("()", "")
    return await user.graphql(query, **{key: value for key, (_, value) in arguments.items()})


async def on_link(user, name, link, selection="link { slug status }", **arguments):
    return await mutate(user, name, selection, id=("ID!", link["id"]), **arguments)


async def bulk_create(user, inputs):
    return await mutate(user, "linkBulkCreate", RESULTS, inputs=("[LinkCreateInput!]!", inputs))


async def bulk(user, name, links, **arguments):
    return await mutate(user, name, RESULTS, ids=("[ID!]!", [link["id"] for link in links]), **arguments)


async def listed(user, search=None, sort="NEWEST", first=50, **chosen):
    """The slugs on all pages."""
    query = """query($first: Int, $after: String, $search: String, $filter: LinkFilter, $sort: LinkSort!) {
      links(first: $first, after: $after, search: $search, filter: $filter, sort: $sort) {
        nodes { slug } pageInfo { hasNextPage endCursor }
      }
    }"""
    slugs, after = [], None
    while True:
        page = await user.graphql(query, first=first, after=after, search=search, filter=chosen, sort=sort)
        slugs += [node["slug"] for node in page["nodes"]]
        if not page["pageInfo"]["hasNextPage"]:
            return slugs
        after = page["pageInfo"]["endCursor"]


async def history(user, link):
    query = """query($id: ID!) { linkHistory(id: $id) {
      nodes { id action author { email } changes { field before after } }
    } }"""
    return (await user.graphql(query, id=link["id"]))["nodes"]


async def where(site, path, **headers):
    """A visit's Location, or else its status."""
    response = await site.visit(path, **headers)
    return response.headers.get("location", response.status_code)
