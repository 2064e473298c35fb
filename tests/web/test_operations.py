from prometheus_client.parser import text_string_to_metric_families

TOKEN = "a token for the metrics"
STATUS = "{ serverStatus { database redis lookups cacheHitRate untrustedProxy untrustedForwards } }"


async def test_health_and_readiness_are_public_and_metrics_are_not(site):
    assert (await site.http.get("/-/health")).json() == {"status": "ok"}
    assert (await site.http.get("/-/ready")).json() == {"status": "ok", "database": "up", "redis": "off"}
    for headers in ({}, {"Authorization": "Bearer None"}):
        assert (await site.http.get("/-/metrics", headers=headers)).status_code == 401


async def test_metrics_count_look_ups_clicks_and_latency(launch):
    site = await launch(metrics_token=TOKEN)
    await (await site.add_user()).create(slug="a")
    for path in ("/a", "/a", "/unknown"):
        await site.visit(path)
    await site.drain()

    text = (await site.http.get("/-/metrics", headers={"Authorization": f"Bearer {TOKEN}"})).text

    families = text_string_to_metric_families(text)
    values = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
    assert values["waypost_lookups_total", "memory"] == values["waypost_clicks_total", "drained"] == 2
    assert values["waypost_lookups_total", "primary"] == 1
    assert values["waypost_redirect_seconds_bucket", "+Inf"] == 3


async def test_an_admins_status_names_a_proxy_that_is_not_trusted(launch):
    site = await launch(trusted_proxies="172.20.0.0/16")
    admin = await (await site.add_user("admin@example.com", is_admin=True)).signed_in()
    member = await (await site.add_user()).signed_in()
    await admin.create(slug="a")
    await site.visit("/a"), await site.visit("/unknown")

    async with site.client(headers={"X-Forwarded-For": "203.0.113.7"}) as proxied:
        status = await site.graphql(STATUS, admin.token, proxied)

    assert status == {
        "database": "UP",
        "redis": "NOT_USED",
        "lookups": 2,
        "cacheHitRate": 0.5,
        "untrustedProxy": "127.0.0.1",
        "untrustedForwards": 1,
    }
    assert (await member.error(STATUS))["extensions"] == {"code": "FORBIDDEN"}
