"""A workspace with one of everything, and a caller of every kind."""

import base64
import io
import itertools

from PIL import Image

from tests.support.site import User
from tests.support.teams import Name, add_member, do, key_of, session_of
from waypost.core.actor import WORKSPACE_PERMISSIONS, Permission

# It is in everything that the workspace holds, so no answer to a stranger may contain it.
SECRET = "canary"
_PERSON, _ADMIN = {Permission.ACCOUNT}, {Permission.ADMIN}
_VIEWER = {Permission.LINKS_READ, Permission.ANALYTICS_READ}
_EDITOR = _VIEWER | {Permission.LINKS_WRITE}
_numbers = itertools.count()


async def furnish(owner, admin, slug):
    """Both are signed in. Gives the ids of what it made."""
    word, site = f"{SECRET}{next(_numbers)}", owner.site
    url, logo = f"https://{word}.example/", io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(logo, "PNG")
    rules = [{"name": word, "countries": ["DE"], "destination": url}]
    link = await owner.create(url, slug=slug, title=word, notes=word, tags=[word], rules=rules)
    binned = await owner.delete(await owner.create(url, title=word))
    await owner.update(link, title=f"{word} again")
    await site.visit(f"/{slug}", referer=url)
    await site.drain()
    await add_member(owner, "viewer", f"{word}@example.org")
    await do(owner, "reportShareCreate", linkId=link["id"])
    await do(admin, "hostsBlock", hosts=[f"blocked.{word}.example"])
    await do(admin, "abuseReportCreate", input={"url": link["shortUrl"], "reason": Name("SPAM")})
    made = [
        (owner, "apiKeyCreate", "apiKey", {"input": {"name": word}}),
        (
            owner,
            "invitationCreate",
            "invitation",
            {"input": {"email": f"{word}@example.net", "role": Name("VIEWER")}},
        ),
        (owner, "qrLogoCreate", "logo", {"name": word, "image": base64.b64encode(logo.getvalue()).decode()}),
        (owner, "webhookCreate", "webhook", {"input": {"url": url, "events": [Name("LINK_CREATED")]}}),
        (owner, "importCreate", "import", {"input": {"fileName": f"{word}.csv", "size": 10}}),
        (
            admin,
            "domainCreate",
            "domain",
            {"host": f"go.{word}.example", "workspaceIds": [owner.actor.workspace_id]},
        ),
    ]
    ids = {
        kind: (await do(who, field, f"{kind} {{ id }}", **given))[kind]["id"]
        for who, field, kind, given in made
    }
    if slug != "first":  # few may be unfinished at once
        await do(owner, "importCancel", id=ids["import"])
    await do(owner, "webhookTest", id=ids["webhook"])
    return {link["id"], binned["id"], *ids.values(), str(owner.actor.user_id), str(owner.actor.workspace_id)}


async def cast(owner):
    """Each caller, with the permissions that they should have. All act in the owner's workspace."""
    number = next(_numbers)
    people = {
        role: await add_member(owner, role, f"{SECRET}.{role}{number}@example.org")
        for role in ("viewer", "editor", "owner")
    }
    admin = await add_member(owner, "viewer", f"{SECRET}.admin{number}@example.org", is_admin=True)
    callers = {
        "nobody": (User(owner.site, "", "", None), set()),
        "a viewer": (people["viewer"], _VIEWER | _PERSON),
        "an editor": (people["editor"], _EDITOR | _PERSON),
        "an owner": (people["owner"], WORKSPACE_PERMISSIONS | _PERSON),
        "an admin": (admin, _VIEWER | _PERSON | _ADMIN),
        "an admin's key": (await key_of(admin), _VIEWER),
        "an editor's key": (await key_of(people["editor"]), _EDITOR),
        "an owner's key": (await key_of(people["owner"]), WORKSPACE_PERMISSIONS),
    }
    for scope in WORKSPACE_PERMISSIONS:
        held = {scope, Permission.LINKS_READ} if scope is Permission.LINKS_WRITE else {scope}
        callers[f"a key for {scope.name}"] = (await key_of(people["owner"], [scope]), held)
    return callers


async def stranger(site):
    """The signed-in owner of another workspace."""
    return await session_of(await site.add_user(f"stranger{next(_numbers)}@example.com"))
