async def test_one_call_creates_and_another_counts(site, owner):
    key = {"Authorization": f"Bearer {owner.token}"}

    made = (await site.http.post("/shorten", content='{"url": "example.com/a"}', headers=key)).json()
    await site.visit(made["short_url"])
    await site.drain()
    stats = (await site.http.get(f"/-/stats/{made['short_code']}", headers=key)).json()

    link = await owner.link(made["short_code"])
    assert made == {"short_url": link["shortUrl"], "short_code": link["slug"]}
    assert stats == {
        "short_code": link["slug"],
        "url": "https://example.com/a",
        "clicks": 1,
        "created_at": link["createdAt"],
    }


async def test_each_refusal_has_its_status_and_cause(site, owner):
    await owner.create(slug="docs/start")
    stranger = {"Authorization": f"Bearer {(await site.add_user('other@example.com')).token}"}

    async def refused(method, path, headers=stranger, **options):
        answer = await site.http.request(method, path, headers=headers, **options)
        return answer.status_code, answer.json()["error"]["code"]

    assert await refused("POST", "/shorten", {}, json={"url": "example.com"}) == (401, "UNAUTHENTICATED")
    assert await refused("GET", "/-/stats/docs/start", {}) == (401, "UNAUTHENTICATED")
    assert await refused("GET", "/-/stats/docs/start") == (404, "NOT_FOUND")
    assert await refused("POST", "/shorten", json={"url": "http://10.0.0.1"}) == (400, "INVALID")
    assert await refused("POST", "/shorten", json={"link": "example.com"}) == (400, "INVALID")
    assert await refused("POST", "/shorten", content=b"\xff") == (400, "INVALID")
    assert await refused("POST", "/shorten", json={"url": "example.com", "slug": "docs/start"}) == (
        409,
        "TAKEN",
    )
