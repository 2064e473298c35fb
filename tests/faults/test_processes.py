import socket

import psutil
import pytest

from tests.faults.steps import clicks, create, location, metric, servers_and_background, wait_for_clicks
from tests.support.load import BROWSER_HEADERS, Load
from tests.support.processes import HOST, wait_until
from tests.support.services import Nginx


def test_no_answered_click_is_lost_when_everything_is_killed_under_load(start, database):
    node = start(workers=2, **database)
    create(node, "a"), create(node, "b")

    with Load(node.url, ["/a", "/b"]) as load:
        load.wait_for(1500)
        node.kill()
    node.start()

    assert set(load.answers) == {302}
    wait_for_clicks(node, at_least=load.answers[302], at_most=load.sent)
    wait_until(lambda: not list(node.data_dir.glob("journal/*/*.clicks")), "the journal to be deleted", 30)


def test_killed_servers_and_drains_are_replaced_and_no_click_is_lost_or_doubled(start, database):
    node = start(workers=2, **database)
    create(node, "a")

    with Load(node.url, ["/a"], connections=4) as load:
        for role in (0, 1, 1):
            load.wait_for(300)
            wait_until(lambda: list(map(len, servers_and_background(node))) == [2, 1], "three processes")
            victim = servers_and_background(node)[role][0]
            victim.kill()
            wait_until(lambda dead=victim: dead not in node.children(), "the process to end")
        load.wait_for(300)

    assert set(load.answers) == {302}
    assert load.unanswered <= 4
    wait_for_clicks(node, at_least=load.answers[302], at_most=load.sent)
    assert load.answers[302] <= metric(node, 'clicks_total{stage="journaled"}') <= load.sent


def test_a_clean_stop_records_what_was_answered_and_leaves_no_journal(start):
    node = start()
    create(node, "a")

    with Load(node.url, ["/a"]) as load:
        load.wait_for(500)
        assert node.stop() == 0

    assert not list(node.data_dir.glob("journal/*/*.clicks"))
    assert clicks(node.start()) == load.answers[302]


def test_processes_end_when_their_supervisor_is_killed(start):
    node = start()
    assert len(node.children()) == 2

    psutil.Process(node.pid).kill()

    wait_until(lambda: not node.children(), "the orphans to end", 30)


def test_hostile_bytes_and_deleted_links_do_not_hold_up_the_drain(start, database):
    node = start(**database)
    create(node, "a")
    doomed = create(node, "doomed")
    hostile = b"\xff\xfe\x80\t\"'\\u0000%00\xed\xa0\x80" * 300
    agent = BROWSER_HEADERS["User-Agent"].encode()
    head = b"Referer: http://[%b\r\nAccept-Language: %b\r\nX-Forwarded-For: %b" % (hostile, hostile, hostile)

    location(node, "doomed")
    node.graphql("mutation($id: ID!) { linkDelete(id: $id) { __typename } }", {"id": doomed}, node.key)
    with socket.create_connection((HOST, node.port)) as raw:
        raw.sendall(b"GET /a?utm_source=%%00%%ff HTTP/1.0\r\nUser-Agent: %b\r\n%b\r\n\r\n" % (agent, head))
        assert raw.recv(12) == b"HTTP/1.1 302"
    location(node, "a")

    wait_for_clicks(node, 2)
    assert metric(node, 'clicks_total{stage="drained"}') == 3


@pytest.mark.needs("postgres", "redis-server", "nginx")
def test_two_nodes_start_at_once_on_an_empty_database_and_restart_in_turn_unnoticed(start, postgres, redis):
    url = postgres.create_database()
    nodes = [start(wait=False, database_url=url, redis_url=redis.url) for _ in range(2)]
    for node in nodes:
        node.wait_ready()
    assert postgres.sql("SELECT count(*) FROM tortoise_migrations", url) == "1"
    nodes[0].key = nodes[0].create_user()
    create(nodes[0], "a")
    upstream = " ".join(f"server {HOST}:{node.port} max_fails=0;" for node in nodes)
    proxy = """proxy_pass http://waypost; proxy_http_version 1.1; proxy_set_header Connection "";"""
    config = f"""
        upstream waypost {{ {upstream} keepalive 8; }}
        keepalive_requests 1000000;
        server {{ listen {{listen}}; location / {{ {proxy} }} }}
    """

    with Nginx(config) as nginx, Load(nginx.url, ["/a"], connections=2, seconds=150) as load:
        for node in nodes:
            load.wait_for(300)
            assert node.stop() == 0
            node.start()
        load.wait_for(300)

    assert (set(load.answers), load.unanswered) == ({302}, 0)
    wait_for_clicks(nodes[0], load.answers[302])
