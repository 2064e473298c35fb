from tests.core.test_decide import IPHONE
from tests.links.calls import where
from tests.support.site import refusal

ROUTE = """query($id: ID!, $visitor: VisitorInput, $at: DateTime) {
  linkRoute(id: $id, visitor: $visitor, at: $at) { outcome url route reason trials { rule matched unmet } }
}"""
OFFICE = {"timeZone": "Europe/Paris", "weekdays": ["MONDAY"], "start": "09:00:00", "end": "17:00:00"}
URL = "https://example.com/"


async def test_rules_route_real_visitors_and_the_tester_says_why_without_counting(site, owner):
    rules = [
        {"name": "App", "destination": "example.com/app", "systems": ["ios"], "countries": ["uk"]},
        {"destination": "example.com/office", "hours": OFFICE, "startsAt": "2090-01-01T00:00:00Z"},
    ]
    variants = [{"destination": "example.com/a", "weight": 0}, {"destination": "example.com/b"}]
    link = await owner.create(slug="go", rules=rules, variants=variants, expiresAt="2095-01-01T00:00:00Z")

    async def tested(at=None, **visitor):
        return await owner.graphql(ROUTE, id=link["id"], visitor=visitor, at=at)

    assert (await tested(os="iOS", country="GB"))["url"] == f"{URL}app"
    assert await tested("2090-01-02T08:00:00Z", userAgent=IPHONE, country="FR") == {
        "outcome": "REDIRECT",
        "url": f"{URL}office",
        "route": "Rule 2",
        "reason": "“Rule 2” is the first rule that applies.",
        "trials": [
            {"rule": "App", "matched": False, "unmet": "COUNTRY"},
            {"rule": "Rule 2", "matched": True, "unmet": None},
        ],
    }
    assert (await tested())["route"] == "B"
    assert (await tested("2096-01-01T00:00:00Z"))["outcome"] == "GONE"
    # The address is only a header's text, which the bundled data places in Britain.
    assert await where(site, "/go", user_agent=IPHONE, x_forwarded_for="81.2.69.142") == f"{URL}app"
    assert await where(site, "/go", user_agent=IPHONE) == f"{URL}b"
    await site.drain()
    stored = await owner.link("go", "clicks rules { countries hours { timeZone weekdays start end } }")
    assert stored == {
        "clicks": 2,
        "rules": [{"countries": ["GB"], "hours": None}, {"countries": [], "hours": OFFICE}],
    }


async def test_a_bad_option_is_refused_with_its_place(owner):
    def rule(**conditions):
        return {"rules": [{"destination": URL, "devices": ["TV"]}, {"destination": URL, **conditions}]}

    cases = {
        "rules.1": rule(),
        "rules.1.countries": rule(countries=["Germany"]),
        "rules.1.devices": rule(devices=["Phone"]),
        "rules.1.languages": rule(languages=["English"]),
        "rules.1.referrers": rule(referrers=["a b"]),
        "rules.1.hours.timeZone": rule(hours={**OFFICE, "timeZone": "../Paris"}),
        "rules.1.startsAt": rule(startsAt="2030-01-01T00:00:00"),
        "rules.1.destination": rule(destination="javascript:alert(1)", devices=["TV"]),
        "rules.1.name": rule(name="Rule 1", devices=["TV"]),
        "variants": {"variants": [{"destination": URL, "weight": 0}] * 2},
        "variants.1.destination": {"variants": [{"destination": URL}, {"destination": "localhost"}]},
        "fallbackUrl": {"fallbackUrl": "data:text/html,x"},
        "card.imageUrl": {"card": {"imageUrl": "javascript:x"}},
        "maxClicks": {"maxClicks": 0},
        "notes": {"notes": "nul\0"},
        "tags": {"tags": [str(number) for number in range(51)]},
    }

    assert [refusal(await owner.try_create(**fields))[0] for fields in cases.values()] == list(cases)


async def test_the_query_and_the_path_are_forwarded_only_when_asked(site, owner):
    link = await owner.create(f"{URL}v1?a=1", slug="docs", utm={"source": "a b"})
    await owner.create(f"{URL}other", slug="docs/start")
    own = f"{URL}v1%s?a=1&utm_source=a%%20b"
    assert [await where(site, path) for path in ("/docs?b=2", "/docs/x")] == [own % "", 404]

    await owner.update(link, forwardQuery=True, forwardPath=True)

    assert await where(site, "/Docs/c++/%C3%A9.?a=2&b=%2f&qr") == own % "/c++/%C3%A9." + "&b=%2f"
    assert await where(site, "/docs/start") == f"{URL}other"
    assert await where(site, "/docs/start/more") == own % "/start/more"
    assert await where(site, "/docs/start+") == 200
    assert await where(site, "/docs/%2e%2e/admin") == 404
    stranger = await site.add_user("other@example.com")
    assert refusal(await stranger.try_create(slug="docs/login")) == ("slug", "TAKEN")


async def test_a_preview_shows_the_destination_and_a_card_goes_to_preview_bots_alone(site, owner):
    card = {"title": 'Say "hello"', "description": "A page", "imageUrl": "https://example.com/a.png"}
    link = await owner.create(f"{URL}?a=1&b=2", slug="hi", card=card)

    preview, for_bot = await site.visit("/hi+"), await site.visit("/hi", user_agent="Twitterbot/1.0")

    assert "https://<b>example.com</b>/?a=1&amp;b=2" in preview.text
    assert '<meta property="og:title" content="Say &#34;hello&#34;">' in for_bot.text
    assert '<meta property="og:image" content="https://example.com/a.png">' in for_bot.text
    assert await where(site, "/hi", user_agent="curl/8.0") == link["destination"]
    assert await where(site, "/hi", method="HEAD") == link["destination"]
    await site.drain()
    assert await owner.link("hi", "clicks botClicks") == {"clicks": 0, "botClicks": 3}
    await owner.update(link, paused=True)
    assert [await where(site, path) for path in ("/hi+", "/none+", "/+")] == [410, 404, 404]
