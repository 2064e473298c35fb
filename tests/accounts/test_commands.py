from contextlib import closing

from tests.support.node import EMAIL, Node
from tests.support.teams import mutation


def test_the_operator_resets_a_password_and_makes_a_scoped_key(tmp_path):
    with closing(Node(tmp_path)) as node:
        node.cli("user", "create", EMAIL, "--password-stdin", stdin="the forgotten one\n", check=True)
        node.cli(
            "user", "reset-password", EMAIL, "--password-stdin", stdin="the one from now on\n", check=True
        )
        node.cli("user", "reset-two-factor", EMAIL, check=True)
        key = node.cli(
            "key", "create", EMAIL, "--scope", "links_read", "--days", "7", check=True
        ).stdout.strip()
        assert "ADMIN is not one of" in node.cli("key", "create", EMAIL, "--scope", "ADMIN").stderr
        node.start()

        signed_in = node.graphql(
            mutation("sessionCreate", input={"email": EMAIL, "password": "the one from now on"})
        )

        assert signed_in["sessionCreate"]["userErrors"] == []
        assert node.graphql("{ viewer { permissions } }", key=key) == {
            "viewer": {"permissions": ["LINKS_READ"]}
        }
