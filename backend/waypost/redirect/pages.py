"""The pages that stand between a visitor and a destination."""

from urllib.parse import quote, urlencode, urlsplit

from waypost.core.forwarding import safe_query
from waypost.core.records import DEFAULT_DOMAIN_ID
from waypost.core.resolve import Match
from waypost.redirect.replies import Reply, page
from waypost.redirect.request import LinkRequest
from waypost.settings import Settings


class Pages:
    """Their links have no host, so that a visitor stays on the one that they came by."""

    def __init__(self, settings: Settings) -> None:
        self._base_path = settings.base_path
        self._report_form = f"{settings.base_url}/admin/report"

    def short_link(self, request: LinkRequest, found: Match, before: str = "", after: str = "") -> str:
        """The path that was asked for, without the query."""
        base = self._base_path if request.domain.id == DEFAULT_DOMAIN_ID else ""
        rest = f"/{request.path_after(found)}" if found.forwards else ""
        return f"{base}{before}/{quote(found.slug)}{rest}{after}"

    def with_query(self, request: LinkRequest, path: str) -> str:
        return f"{path}?{safe_query(request.visit.query)}" if request.visit.query else path

    def to_password_page(self, request: LinkRequest, found: Match) -> Reply:
        kept = {"referrer": request.visit.referrer, "query": request.visit.query}
        query = urlencode({name: value for name, value in kept.items() if value}, encoding="latin-1")
        path = self.short_link(request, found, before="/unlock")
        return Reply(302, (f"{path}?{query}" if query else path).encode())

    def gate(self, request: LinkRequest, found: Match, status: int = 200, error: str = "") -> Reply:
        """The password form or, for a link without one, the button."""
        link = found.link
        return page(
            status,
            "unlock.html" if link.password_hash else "button.html",
            action=self.with_query(request, self.short_link(request, found, after="/unlock")),
            referrer=request.visit.referrer,
            once=link.max_clicks == 1,
            card=link.card,
            error=error,
            report_form=self._report_form,
        )

    def preview(self, found: Match, url: str | None, onward: str) -> Reply:
        link = found.link
        return page(
            200,
            "preview.html",
            url=_around_host(url) if url else None,
            onward=onward,
            report_form=self._report_form,
            has_password=bool(link.password_hash),
            varies=bool(link.rules or link.variants),
            card=link.card,
        )


def _around_host(url: str) -> tuple[str, str, str]:
    host = urlsplit(url).netloc if url.startswith(("http://", "https://")) else ""
    if not host:
        return url, "", ""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://", host, rest.removeprefix(host)
