"""People in one workspace, and mutations called without spelling out their variables."""

import json
from dataclasses import replace

from tests.support.site import ERRORS, User
from waypost.accounts.keys import create_key
from waypost.accounts.sessions import Device, start_session, switch_workspace
from waypost.accounts.users import insert_user
from waypost.core.actor import Role
from waypost.db.models import accounts as models


class Name(str):
    """An enum's value."""


def literal(value):
    if isinstance(value, dict):
        return f"{{{_arguments(value)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return value if isinstance(value, Name) else json.dumps(value)


def _arguments(values):
    return ", ".join(f"{name}: {literal(value)}" for name, value in values.items())


def mutation(field, selection="", /, **arguments):
    call = f"{field}({_arguments(arguments)})" if arguments else field
    return f"mutation {{ {call} {{ {selection} {ERRORS} }} }}"


async def attempt(caller, field, selection="", /, **arguments):
    """The mutation's payload. The caller is a User, or a Site for someone who is not signed in."""
    return await caller.graphql(mutation(field, selection, **arguments))


async def do(caller, field, selection="", /, **arguments):
    payload = await attempt(caller, field, selection, **arguments)
    assert payload["userErrors"] == []
    return payload


async def code_of(caller, query, /, **variables):
    """The code of the request's first error, or None."""
    errors = (await caller.site.post(query, caller.token, None, **variables)).json().get("errors")
    return errors[0]["extensions"]["code"] if errors else None


async def session_of(user):
    """As `signed_in`, in the same workspace, without the time that a password takes."""
    services = user.site.services

    async def start():
        row = await models.User.get(id=user.actor.user_id)
        tokens = await start_session(services, row, Device("127.0.0.1", ""), "test")
        return await switch_workspace(services, tokens.actor, user.actor.workspace_id)

    tokens = await user.site.run(start())
    return User(user.site, user.email, tokens.access, tokens.actor)


async def key_of(person, scopes=None):
    _, secret = await person.site.run(create_key(person.actor, "Tests", scopes))
    return replace(person, token=secret)


async def add_member(owner, role, email=None, *, is_admin=False):
    """Someone with no password, signed in to the owner's workspace."""
    email = email or f"{role}.{owner.actor.workspace_id}@example.org"

    async def add():
        user = await insert_user(email, None, is_admin=is_admin)
        await models.Membership.create(user=user, workspace_id=owner.actor.workspace_id, role=Role(role))
        return user

    user = await owner.site.run(add())
    return await session_of(User(owner.site, email, "", replace(owner.actor, user_id=user.id)))


def token_in(url):
    return url.partition("#token=")[2]
