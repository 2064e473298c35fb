"""Health, readiness and metrics, for operators' tools."""

import hmac
from collections.abc import Iterator
from itertools import accumulate

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from waypost import meters as m
from waypost.accounts.callers import bearer_token
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import SECOND
from waypost.web.dependencies import WithServices

router = APIRouter()

_NO_STORE = {"Cache-Control": "no-store"}


@router.api_route("/-/health", methods=["GET", "HEAD"])
async def health() -> Response:
    return JSONResponse({"status": "ok"}, headers=_NO_STORE)


@router.api_route("/-/ready", methods=["GET", "HEAD"])
async def ready(services: WithServices) -> Response:
    """A node stays ready through an outage: it still redirects, and every other node has the same outage."""
    log, redis = services.cache.log, services.redis
    is_ready = log.confirmed_until > 0
    body = {
        "status": "starting" if not is_ready else "degraded" if log.database.is_open else "ok",
        "database": "down" if log.database.is_open else "up",
        "redis": "off" if not redis.is_configured else "up" if redis.is_usable else "down",
    }
    return JSONResponse(body, 200 if is_ready else 503, _NO_STORE)


@router.get("/-/metrics")
async def metrics(request: Request, services: WithServices) -> Response:
    # Being on loopback is no proof of anything, since a reverse proxy is there too.
    expected, sent = services.settings.metrics_token, bearer_token(request.headers.get("authorization"))
    if not expected or not hmac.compare_digest(sent.encode(), expected.encode()):
        raise Refusal(ErrorCode.UNAUTHENTICATED, "Set WAYPOST_METRICS_TOKEN, and send it as a bearer token.")
    return Response(generate_latest(_NodeMetrics(services.meters)), 200, _NO_STORE, CONTENT_TYPE_LATEST)


class _NodeMetrics(Collector):
    def __init__(self, meters: m.Meters) -> None:
        self._meters = meters

    def collect(self) -> Iterator[Metric]:
        total = self._meters.total
        yield self._labelled(
            CounterMetricFamily("waypost_lookups", "Look-ups of a slug, by the tier asked.", labels=["tier"]),
            memory=m.MEMORY_HITS,
            redis=m.REDIS_HITS,
            replica=m.REPLICA_READS,
            primary=m.PRIMARY_READS,
            stale=m.STALE_HITS,
        )
        yield self._labelled(
            CounterMetricFamily("waypost_clicks", "Clicks, by what became of them.", labels=["stage"]),
            journaled=m.CLICKS_JOURNALED,
            dropped=m.CLICKS_DROPPED,
            drained=m.CLICKS_DRAINED,
            unrecordable=m.CLICKS_UNRECORDABLE,
        )
        yield self._labelled(
            GaugeMetricFamily(
                "waypost_breaker_open", "Processes that cannot reach a server.", labels=["server"]
            ),
            database=m.DATABASE_DOWN,
            replica=m.REPLICA_DOWN,
            redis=m.REDIS_DOWN,
        )
        yield CounterMetricFamily(
            "waypost_slowed_lookups", "Look-ups slowed after many unknown links.", total(m.SLOWED_LOOKUPS)
        )
        yield GaugeMetricFamily("waypost_journal_backlog_bytes", "Not yet recorded.", total(m.BACKLOG_BYTES))
        age = self._meters.backlog_seconds()
        yield GaugeMetricFamily("waypost_journal_backlog_age_seconds", "Of the oldest waiting click.", age)
        bounds = [*(str(bound / SECOND) for bound in m.LATENCY_BUCKETS), "+Inf"]
        counts = accumulate(total(m.LATENCY_FIRST_BUCKET + index) for index in range(len(bounds)))
        yield HistogramMetricFamily(
            "waypost_redirect_seconds",
            "From a parsed request to its answer.",
            buckets=list(zip(bounds, counts, strict=True)),
            sum_value=total(m.LATENCY_SUM) / SECOND,
        )

    def _labelled(self, family: CounterMetricFamily | GaugeMetricFamily, **meters: int) -> Metric:
        for label, meter in meters.items():
            family.add_metric([label], self._meters.total(meter))
        return family
