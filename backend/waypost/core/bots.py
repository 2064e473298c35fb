"""Telling people from programs, by user agent, method and prefetch headers alone."""

from is_crawler import is_crawler

from waypost.core.visit import Visit


def is_bot(visit: Visit) -> bool:
    return visit.head or visit.prefetch or not visit.user_agent or is_crawler(visit.user_agent)
