from tests.support.site import ERRORS, refusal
from waypost.db.models.accounts import ApiKey

CREATE = 'mutation { apiKeyCreate(input: {name: "Deploys"}) { secret apiKey { id prefix } } }'
DELETE = f"mutation($id: ID!) {{ apiKeyDelete(id: $id) {{ {ERRORS} }} }}"


async def test_a_key_is_shown_once_stored_hashed_and_revoked_at_once(site, owner):
    person = await owner.signed_in()
    stranger = await (await site.add_user("other@example.com")).signed_in()

    made = await person.graphql(CREATE)

    secret, key = made["secret"], made["apiKey"]
    assert secret.startswith(key["prefix"])
    assert secret[len(key["prefix"]) :] not in str(await ApiKey.all().values())
    assert refusal(await stranger.graphql(DELETE, id=key["id"])) == ("id", "NOT_FOUND")
    assert await site.graphql("{ viewer { email } }", secret) == {"email": owner.email}

    await person.graphql(DELETE, id=key["id"])

    [error] = (await site.post("{ viewer { email } }", secret)).json()["errors"]
    assert error["extensions"] == {"code": "UNAUTHENTICATED"}


async def test_a_key_cannot_make_more_keys(owner):
    assert (await owner.error(CREATE))["extensions"] == {"code": "FORBIDDEN"}
