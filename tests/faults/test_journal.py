import fcntl
import os
import resource
import sys

import pytest

from tests.faults.steps import create, location, metric, servers_and_background, wait_for_clicks
from tests.support.load import Load
from tests.support.processes import wait_until

DROPPED = 'clicks_total{stage="dropped"}'


def check_every_click_is_recorded_or_owned_up_to(node, load):
    dropped = metric(node, DROPPED)
    assert (set(load.answers), load.unanswered) == ({302}, 0)
    assert dropped > 0
    wait_for_clicks(node, load.answers[302] - dropped)
    wait_until(lambda: "Dropped" in node.log(), "the loss to be logged")

    def journals_again():
        before = metric(node, DROPPED)
        return location(node, "a") and metric(node, DROPPED) == before

    wait_until(journals_again, "clicks to be journaled again", interval=0.3)
    wait_for_clicks(node, load.answers[302] - dropped + 1)


def test_redirects_go_on_when_the_journal_is_at_its_limit(start):
    node = start(journal_limit_mb=0.05)
    create(node, "a"), location(node, "a")
    [folder] = node.data_dir.glob("journal/*")
    wait_for_clicks(node, 1)
    lock = os.open(folder, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)  # keeps the drain away

    with Load(node.url, ["/a"], connections=2) as load:
        wait_until(lambda: metric(node, DROPPED), "clicks to be dropped", 30)
    os.close(lock)

    load.answers[302] += 1
    check_every_click_is_recorded_or_owned_up_to(node, load)
    assert "WAYPOST_JOURNAL_LIMIT_MB" in node.log()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_redirects_go_on_when_the_disk_takes_no_more(start):
    node = start()
    create(node, "a")
    [server], _ = servers_and_background(node)
    # As on a full disk, one write is cut short and those after it fail.
    server.rlimit(resource.RLIMIT_FSIZE, (20_011, resource.RLIM_INFINITY))

    with Load(node.url, ["/a"], connections=2) as load:
        load.wait_for(500)
    server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))

    check_every_click_is_recorded_or_owned_up_to(node, load)
