from tests.faults.steps import clicks, create, location, wait_for_clicks
from tests.support.load import Load
from tests.support.node import Node


def test_a_backup_taken_under_load_restores_whole_and_sets_the_present_aside(tmp_path):
    backup, junk = tmp_path / "backup.zip", tmp_path / "junk.zip"
    junk.write_text("not a backup")
    with Node(tmp_path / "data") as node:
        node.key = node.create_user()
        create(node, "before")
        with Load(node.url, ["/before"], connections=1) as load:
            load.wait_for(20)
            node.cli("backup", backup, check=True)
        create(node, "after")
        wait_for_clicks(node, load.answers[302])
        assert "Stop it first" in node.cli("restore", backup).stderr
        location(node, "before")
        node.kill()  # so that a journal is left behind

        assert "not a Waypost backup" in node.cli("restore", junk).stderr
        node.cli("restore", backup, check=True)

        node.start()
        restored = clicks(node)
        assert 20 <= restored <= load.answers[302]
        assert (location(node, "before"), location(node, "after")) == ("https://example.com/before", 404)
        wait_for_clicks(node, restored + 1)
        [aside] = node.data_dir.glob("before-restore-*")
        assert {"waypost.sqlite", "secret", "journal"} <= {path.name for path in aside.iterdir()}

        node.stop()
        node.data_dir = tmp_path / "another machine"
        node.cli("restore", backup, check=True)
        assert clicks(node.start()) == restored
