"""A real SMTP server on loopback."""

import asyncio
import email
import email.policy
import re
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.support.processes import HOST, reserve_port


class Mailbox:
    def __init__(self, port):
        self.messages = []
        self.settings = {
            "smtp_url": f"smtp+plain://{HOST}:{port}",
            "mail_from": "Waypost <links@example.com>",
        }

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        return "250 OK"

    async def next(self, to):
        """The text of the oldest unread message, which must be for this address alone."""
        async with asyncio.timeout(15):
            while not self.messages:
                await asyncio.sleep(0.02)
        recipients, message = self.messages.pop(0)
        assert recipients == [to]
        return message.get_content()

    async def next_link(self, to):
        return re.search(r"http\S+#token=\S+", await self.next(to))[0]


@contextmanager
def mail_server(**options):
    with reserve_port() as claim:
        port = claim.getsockname()[1]
        mailbox = Mailbox(port)
        controller = Controller(mailbox, HOST, port, server_hostname="mail.test", ready_timeout=30, **options)
        controller.start()
        try:
            yield mailbox
        finally:
            controller.stop()
