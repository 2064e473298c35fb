import json

import pytest
from graphql import get_introspection_query

from tests.support.teams import literal
from waypost.graph import documents
from waypost.graph.documents import Documents
from waypost.links import create

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)

JSON = {"Content-Type": "application/json"}
PAGE = "links(first: $first) { nodes { id slug shortUrl destination title status clicks } }"


def aliased(field, count):
    return " ".join(f"a{number}: {field}" for number in range(count))


def doubling_fragments(levels):
    steps = (f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(levels))
    return f"{{ ...f0 }} {' '.join(steps)} fragment f{levels} on Query {{ __typename }}"


PAST_A_LIMIT = [
    ("depth is past the limit of 12", "{" + "viewer {" * 12 + "id" + "}" * 13),
    ("100 aliases", f"{{ {aliased('__typename', 101)} }}"),
    ("100 aliases", f"{{ {aliased('viewer { ...f }', 20)} }} fragment f on Viewer {{ {aliased('id', 20)} }}"),
    ("2,000 fields", doubling_fragments(60)),
    ("cycle", "{ ...a } fragment a on Query { ...a }"),
    ("20000", "{ link(slug: [" + "1 " * 20_000 + "]) { id } }"),
    ("1,000,000 characters", "{ __typename }" + " " * 1_000_000),
    ("limit is 250,000", f"query($first: Int = 500) {{ {aliased(PAGE, 80)} }}"),
    ("limit is 250,000", f"{{ __schema {{ {aliased('types { name }', 10)} }} }}"),
    ("too deeply", "{ link(slug: " + "[" * 5000 + "]" * 5000 + ") { id } }"),
    ("complex", "{" + "__typename " * 1900 + "}"),
]


async def test_a_query_past_a_limit_is_refused_by_name_before_it_runs(site, owner):
    for words, query in PAST_A_LIMIT:
        answer = (await site.post(query, owner.token)).json()
        assert "data" not in answer, words
        assert words in answer["errors"][0]["message"]


async def test_cost_follows_the_variables(site, owner):
    query = f"query($first: Int) {{ {aliased(PAGE, 80)} }}"

    assert "errors" not in (await site.post(query, owner.token, first=10)).json()
    assert (await owner.error(query, first=500))["extensions"] == {"code": "TOO_LONG"}
    assert (
        "between 0 and 500" in (await owner.error(f"query($first: Int) {{ {PAGE} }}", first=10**6))["message"]
    )


async def test_introspection_fits_but_counts_as_several_calls(site):
    answers = [await site.post(get_introspection_query(input_value_deprecation=True))]
    assert "errors" not in answers[0].json()

    while answers[-1].status_code == 200:
        answers.append(await site.post("{ __schema { description } }"))

    assert 20 < len(answers) < 40
    assert (answers[-1].status_code, "retry-after" in answers[-1].headers) == (429, True)


async def test_bodies_are_limited_and_a_strangers_more_so(site, owner):
    def send(token, variables):
        headers = {**JSON, "Authorization": f"Bearer {token}"} if token else JSON
        body = json.dumps({"query": "{ __typename }", "variables": {"unused": variables}})
        return site.http.post("/graphql", content=body, headers=headers)

    assert (await send(owner.token, "x" * 2**23)).status_code == 200
    assert "10,485,760 bytes" in (await send(owner.token, "x" * 11 * 2**20)).json()["errors"][0]["message"]
    assert "200,000 values" in (await send(owner.token, [0] * 200_000)).json()["errors"][0]["message"]
    assert (await send(None, "x" * 2**16)).status_code == 413
    assert (await send("ended", "x" * 2**16)).status_code == 401
    assert (
        "2000"
        in (await site.post("{ link(slug: [" + "1 " * 2000 + "]) { id } }")).json()["errors"][0]["message"]
    )


async def test_aliases_and_batches_do_not_multiply_guesses_or_creates(site, owner, monkeypatch):
    monkeypatch.setattr(create, "CREATES", type(create.CREATES)("new links", 7))
    credentials = literal({"email": owner.email, "password": "guess"})
    guess = f"sessionCreate(input: {credentials}) {{ userErrors {{ code }} }}"
    make = 'linkCreate(input: {destination: "https://example.com/"}) { userErrors { code } }'

    for field, allowed in ((guess, 10), (make, 7)):
        payloads = (
            (await site.post(f"mutation {{ {aliased(field, 30)} }}", owner.token)).json()["data"].values()
        )
        assert sum(payload["userErrors"] != [{"code": "RATE_LIMITED"}] for payload in payloads) == allowed

    batch = await site.http.post("/graphql", json=[{"query": f"mutation {{ {guess} }}"}] * 2)
    assert (batch.status_code, "Batches" in batch.text) == (400, True)


async def test_the_cache_of_documents_is_bounded_in_size(site, owner):
    for number in range(30):
        await owner.graphql(f"{{ __typename }} # {number} {'x' * 10_000}")

    assert (
        documents.CACHED_CHARACTERS / 2
        < site.services.part(Documents).characters
        <= documents.CACHED_CHARACTERS
    )
