from tests.links.calls import history, listed, mutate, on_link, where
from tests.support.node import EMAIL, Node
from tests.support.site import refusal

HOST = "go.example"


async def add_domain(site, *holders):
    admin = await (await site.add_user("admin@example.com", is_admin=True)).signed_in()
    ids = ("[ID!]", [str(holder.actor.workspace_id) for holder in holders])
    made = await mutate(
        admin, "domainCreate", "domain { id }", host=("String!", "https://Go.Example/"), workspaceIds=ids
    )
    return admin, ("ID!", made["domain"]["id"])


async def test_a_domain_has_its_own_aliases_redirects_and_certificate(site, owner):
    _, domain = await add_domain(site, owner)
    await owner.create("https://example.com/default", slug="a")
    link = await owner.create("https://example.com/second", slug="a", domain=HOST)
    await owner.create(slug="soon", domain=HOST, startsAt="2090-01-01T00:00:00Z")
    assert await where(site, "/", host=HOST) == f"{site.url}/admin"

    urls = {"rootUrl": "example.com/root", "notFoundUrl": "example.com/lost"}
    await mutate(await owner.signed_in(), "domainUpdate", id=domain, input=("DomainUpdateInput!", urls))

    assert link["shortUrl"] == f"http://{HOST}:{site.port}/a"
    ends = [await where(site, path, host=f"{HOST}:80") for path in ("/a", "/", "/none", "/soon")]
    assert ends == [f"https://example.com/{end}" for end in ("second", "root", "lost", "lost")]
    assert [await where(site, path) for path in ("/a", "/none")] == ["https://example.com/default", 404]
    assert await listed(owner, domain=HOST) == ["soon", "a"]
    assert [await where(site, f"/-/tls?domain={name}") for name in (HOST, "other.example", "")] == [
        200,
        404,
        404,
    ]
    assert refusal(await owner.try_create(f"https://{HOST}/a")) == ("destination", "INVALID")


async def test_only_a_grant_opens_a_domain_and_removing_it_frees_no_alias(site, owner):
    stranger = await site.add_user("other@example.com")
    admin, domain = await add_domain(site, owner)
    link = await owner.create(slug="moved")
    await owner.update(link, domain=HOST)
    assert await where(site, "/moved") == await where(site, "/moved", host=HOST) == "https://example.com/"
    assert refusal(await stranger.try_create(domain=HOST)) == ("domain", "NOT_FOUND")
    assert await stranger.graphql("{ domains { prefix } }") == [{"prefix": f"{site.url}/"}]
    assert (await owner.error("{ allDomains { id } }"))["extensions"]["code"] == "FORBIDDEN"

    await mutate(admin, "domainRevoke", id=domain, workspaceId=("ID!", str(owner.actor.workspace_id)))
    await owner.update(link, title="Still mine", domain=HOST)
    assert refusal(await owner.try_update(link, slug="new")) == ("domain", "NOT_FOUND")
    assert refusal(await mutate(admin, "domainDelete", id=domain)) == ("id", "INVALID")
    await owner.delete(link)
    await mutate(admin, "domainDelete", id=domain)
    assert await where(site, f"/-/tls?domain={HOST}") == 404

    holders = ("[ID!]", [str(stranger.actor.workspace_id)])
    await mutate(admin, "domainCreate", host=("String!", HOST), workspaceIds=holders)
    await stranger.create(domain=HOST)
    assert refusal(await stranger.try_create(slug="moved", domain=HOST)) == ("slug", "TAKEN")
    problem = await stranger.graphql(f'{{ slugProblem(slug: "Moved", domain: "{HOST}") {{ code }} }}')
    assert problem == {"code": "TAKEN"}


async def test_no_link_goes_back_to_a_removed_domain_until_it_is_added_again(site, owner):
    admin, domain = await add_domain(site, owner)
    binned, moved = await owner.create(domain=HOST), await owner.create(domain=HOST)
    await owner.delete(binned)
    await owner.update(moved, domain=None)
    await mutate(admin, "domainDelete", id=domain)
    first = ("ID!", (await history(owner, moved))[-1]["id"])

    assert refusal(await on_link(owner, "linkRestore", binned)) == ("domain", "NOT_FOUND")
    assert refusal(await on_link(owner, "linkRevert", moved, versionId=first))[0] == "domain"

    await mutate(admin, "domainCreate", host=("String!", HOST))
    await on_link(owner, "linkRestore", binned)
    assert await where(site, f"/{binned['slug']}", host=HOST) == "https://example.com/"


async def test_protected_links_unlock_under_a_base_path_and_on_a_second_domain(launch):
    site = await launch(base_url="https://example.com/s/")
    owner = await site.add_user()
    await add_domain(site, owner)

    for host, base in (("example.com", "/s"), (HOST, "")):
        link = await owner.create("https://example.org/", slug="abc", password="open", domain=host)
        assert link["shortUrl"] == f"https://{host}{base}/abc"
        assert await where(site, f"{base}/abc", host=host) == f"{base}/unlock/abc"
        assert f'action="{base}/abc/unlock"' in (await site.visit(f"{base}/unlock/abc", host=host)).text
        assert f'href="{base}/abc"' in (await site.visit(f"{base}/abc+", host=host)).text
        unlocked = await site.http.post(
            f"{base}/abc/unlock", data={"password": "open"}, headers={"Host": host}
        )
        assert (unlocked.status_code, unlocked.headers["location"]) == (303, "https://example.org/")


def test_the_command_line_adds_lists_and_removes_domains(tmp_path):
    node = Node(tmp_path)
    with node._cleanup:
        node.cli("user", "create", EMAIL, "--password-stdin", stdin="a long test passphrase\n", check=True)
        node.cli("domain", "add", HOST, "--user", EMAIL, check=True)
        lines = node.cli("domain", "list", check=True).stdout.splitlines()
        node.cli("domain", "remove", HOST, check=True)
        again = node.cli("domain", "remove", HOST)

    assert [line.split("\t")[0] for line in lines] == ["127.0.0.1", HOST]
    assert "no workspace" not in lines[1]
    assert (again.returncode, again.stderr) == (1, "waypost: There is no such domain.\n")
