"""Files as people really save them."""

import csv
import gzip
import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.transfer.helpers import EXPECTED, SAMPLES, read, said
from waypost.core.errors import Refusal
from waypost.transfer.dates import DateOrder
from waypost.transfer.meanings import Meaning
from waypost.transfer.readers import files, sql_dump
from waypost.transfer.readers.text import TextFile
from waypost.transfer.readers.yourls_dump import read_yourls_dump

SHLINK = (SAMPLES / "shlink_web_client.csv").read_text(encoding="utf-8")
GRID = list(csv.reader(io.StringIO(SHLINK)))
DUMP = (SAMPLES / "yourls_dump.sql").read_text(encoding="utf-8")


def table(rows, **dialect):
    written = io.StringIO()
    csv.writer(written, **dialect).writerows(rows)
    return written.getvalue()


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(rows, change=lambda book: None):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(packed)
    return packed.getvalue()


def why_refused(content, **choices):
    with pytest.raises(Refusal) as caught:
        read(content, **choices)
    return caught.value.message


TABLES = {
    "a BOM": SHLINK.encode("utf-8-sig"),
    "UTF-16 with tabs": table(GRID, delimiter="\t").encode("utf-16"),
    "semicolons": table(GRID, delimiter=";"),
    "a sep line": "sep=;\r\n" + table(GRID, delimiter=";"),
    "old Mac line ends": table(GRID, lineterminator="\r"),
    "a title": table([["Links, as of May"], ["From", "https://s.example.com"], [], *GRID]),
    "empty rows": table([*GRID[:3], [], [""] * 8, ["  "], *GRID[3:], [""] * 8]),
    "totals": table([*GRID, ["Total", *[""] * 6, "1,594"]]),
    "two exports joined": table([*GRID[:3], GRID[0], *GRID[3:]]),
    "a code fence": f"```csv\n{SHLINK}\n```\n",
    "other order and case": table([row[::-1] for row in [[name.upper() for name in GRID[0]], *GRID[1:]]]),
    "trailing separators": table([[*row, ""] for row in GRID]),
    "thousands": SHLINK.replace(",1234", ',"1,234"'),
    "gzip": gzip.compress(SHLINK.encode()),
    "zip": zipped(links=SHLINK),
    "xlsx": workbook([["My links"], [], *GRID], lambda book: book.create_sheet("Empty", 0)),
}


@pytest.mark.parametrize("saved_with", TABLES)
def test_a_table_reads_the_same_however_it_was_saved(saved_with):
    assert said(TABLES[saved_with]) == said(SHLINK)


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1252", "Grüße aus Köln – Café für 5 €"),
        ("cp1251", "Весенняя распродажа в Москве"),
        ("cp932", "春のセールのお知らせ"),
    ],
)
def test_a_legacy_encoding_is_read_and_named(encoding, title):
    layout, [link] = read(f"url,title\nhttps://example.com/,{title}\n".encode(encoding))
    assert link.title == title
    assert "save it as UTF-8" in layout.notes[0]


def test_an_accent_far_down_a_long_file_is_not_garbled():
    rows = (
        "url,title\n"
        + "https://example.com/a-rather-long-address,plain\n" * 6000
        + "https://example.com/,Café\n"
    )
    assert said(rows)[-1].title == "Café"


def test_a_workbooks_numbers_and_dates_become_aliases_and_times():
    rows = [
        ["Short link", "Alias", "URL", "Created"],
        ["https://go.example.com/007", 7, "https://example.com/", datetime(2024, 1, 2, 3, 4)],  # noqa: DTZ001
        [None, 2024, "https://example.com/", None],
    ]
    layout, [first, second] = read(
        workbook(rows, lambda book: book.create_sheet("Notes").append(["Remember"]))
    )
    assert (first.names, second.names) == ([("go.example.com", "007")], [("", "2024")])
    assert first.created_at == datetime(2024, 1, 2, 3, 4, tzinfo=UTC)
    assert layout.notes == ["Only the sheet “Sheet” was read."]


def test_a_list_of_urls_keeps_their_commas():
    urls = ["https://example.com/?ids=1,2", "example.com/a;b,c", "https://example.com/x|y"]
    for content in ("\n".join(urls), "URL\n" + "\n\n".join(urls), json.dumps(urls)):
        assert [link.destination for link in said(content)] == urls
    assert [link.destination for link in said(urls[0])] == urls[:1]


def test_the_old_bitly_layout_and_an_exports_apostrophes_are_understood():
    layout, [link] = read(
        "Bitlink,Long URL,Title,Date Created,User Clicks\nbit.ly/-x,https://example.com,'=1+1,2020-01-02,5"
    )
    assert (layout.source, link.names, link.title, link.clicks) == ("Bitly", [("bit.ly", "-x")], "=1+1", 5)
    assert said("alias,url,title\n'-x,https://example.com,'tis")[0].title == "'tis"


def test_columns_that_may_hold_aliases_are_asked_about_rather_than_dropped():
    for content, column in (
        ("Kürzel;Ziel\nsale;https://example.com/", "kürzel"),
        ("sale,https://example.com/", "1"),
    ):
        assert "aliases" in read(content)[0].column_question
        assert said(content, columns=((column, Meaning.SLUG),))[0].names == [("", "sale")]
        assert said(content, columns=((column, None),))[0].names == []
    assert "destinations" in read("a,b\n1,2")[0].column_question
    assert "no column “c”" in why_refused("a,b\n1,2", columns=(("c", Meaning.SLUG),))


def test_dates_that_could_be_read_either_way_are_asked_about():
    content = "url,created\nhttps://example.com/,01/02/2024\n"
    assert (
        read(content)[0].date_question
        == "The date “01/02/2024” (line 2) could have the day or the month first."
    )
    assert said(content, date_order=DateOrder.DAY_FIRST)[0].created_at.month == 2
    assert said(content, date_order=DateOrder.MONTH_FIRST)[0].created_at.month == 1
    content += "https://example.com/,\n" * 100 + "https://example.com/,13/02/2024\n"
    assert said(content)[0].created_at.month == 2
    assert "disagree" in read(content + "https://example.com/,02/13/2024")[0].date_question


def test_a_row_that_was_cut_wrongly_is_named_and_the_rest_are_read():
    rows = said(
        'alias,url\na,https://example.com/?ids=1,2\nb,"https://example.com/\nc,"x"\nd,https://example.com/'
    )
    assert "3 cells, but there are 2 columns" in rows[0]
    assert "lines 3 to 4 are lost" in rows[1]
    assert rows[2].names == [("", "d")]


def test_pages_of_json_may_follow_one_another_and_a_late_key_still_counts():
    pages = [{"links": [{"url": "https://example.com/", "slug": "a"}] * 30}]
    pages.append({"links": [{"url": "https://example.com/", "slug": "b", "password": True}]})
    lines = "\n".join(json.dumps(link) for page in pages for link in page["links"])
    for content in ("\n".join(map(json.dumps, pages)), json.dumps(pages), lines):
        assert [link.password for link in said(content.encode("utf-16"))] == [""] * 30 + ["True"]


def test_shlinks_api_brings_its_limits():
    link = {
        "shortCode": "a",
        "longUrl": "https://example.com/",
        "meta": {"maxVisits": 5},
        "visitsSummary": {"total": 3},
    }
    [link] = said(json.dumps({"shortUrls": {"data": [link]}}))
    assert (link.max_clicks, link.clicks) == (5, 3)


def one_row_a_statement(dump):
    def split(found):
        return "".join(f"{found[1]} {row.rstrip(',;')};\n" for row in found[2].splitlines())

    return re.sub(r"(INSERT INTO `\w+` VALUES)\n((?:\(.*\n)+)", split, dump)


WITHOUT_CREATE = re.sub(r"(?s)CREATE TABLE.*?;\n", "", DUMP)
DUMPS = {
    "one line a table": DUMP.replace("),\n(", "),(").replace("VALUES\n", "VALUES "),
    "--skip-extended-insert": one_row_a_statement(DUMP),
    "--no-create-info": WITHOUT_CREATE,
    "--compact": re.sub(r"(?m)^(--|/\*|DROP|LOCK|UNLOCK).*\n", "", DUMP),
    "--insert-ignore": DUMP.replace("INSERT INTO", "INSERT  IGNORE INTO"),
    "--replace": DUMP.replace("INSERT INTO", "REPLACE INTO"),
    "--skip-quote-names": DUMP.replace("`", ""),
    "--compatible=ansi": DUMP.replace("`", '"'),
    "another prefix": DUMP.replace("yourls_", "s_"),
    "phpMyAdmin": "-- phpMyAdmin SQL Dump\nSTART TRANSACTION;\n"
    + WITHOUT_CREATE.replace("\\'", "''")
    .replace(
        "`yourls_url` VALUES",
        "`db`.`yourls_url` (`keyword`, `url`, `title`, `timestamp`, `ip`, `clicks`) VALUES",
    )
    .replace("('007',", "(0x303037, ")
    .replace("('faq',", "(_binary 'faq', "),
    "other tables": "CREATE TABLE `wp_url` (`id` int, `body` text COMMENT 'a, b c;');\n"
    "INSERT INTO `wp_url` VALUES (1,'); INSERT INTO `yourls_url` VALUES (\\'x'),(2,now());\n" + DUMP,
    "Windows line ends": DUMP.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("option", DUMPS)
def test_a_dump_reads_the_same_under_the_usual_options(option, tmp_path):
    assert said(DUMPS[option]) == said(DUMP)
    (tmp_path / "dump").write_bytes(DUMPS[option].encode())
    clicks = read_yourls_dump(TextFile(tmp_path / "dump")).past_clicks()
    assert [click.slug for click in clicks] == [*["spring-sale"] * 3, "faq", "FAQ", "gone"]


def test_a_dump_longer_than_the_readers_window_loses_no_row_or_line(monkeypatch):
    whole = list(sql_dump.inserted_rows(io.StringIO(DUMP), lambda *_: True))
    assert [row.line for row in whole[-6:]] == list(range(111, 117))
    for window in range(600, 640):
        monkeypatch.setattr(sql_dump, "MAX_ROW", window)
        assert list(sql_dump.inserted_rows(io.StringIO(DUMP), lambda *_: True)) == whole


def test_a_file_that_cannot_be_read_whole_is_refused_with_the_cause(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as database:
        database.executescript("CREATE TABLE domains (a); CREATE VIEW links AS SELECT 1")
    sink = (SAMPLES / "sink.json").read_text(encoding="utf-8")
    causes = {
        "": "is empty",
        "url,title\n": "holds no links",
        DUMP[: DUMP.index("Same destination")]: "from line 113 on",
        DUMP + DUMP.replace("yourls_", "s_"): "both yourls_url and s_url",
        sink[:-30]: "not valid JSON",
        f"// exported today\n{sink}": "not valid JSON",
        json.dumps({"k" * 201: 1}): "A key has more than 200",
        "// " * 1000: "holds no links",
        "[" * 100_000: "nested more than 32",
        json.dumps([{f"key{n}": 1} for n in range(501)]): "more than 500 columns",
        "https://example.com/" + "a" * 2**20: "longer than the limit",
        tmp_path / "other": "not Kutt's",
        gzip.compress(SHLINK.encode())[:-20]: "cannot be unpacked",
        zipped(a="1", b="2"): "holds 2 files",
        workbook([["url"]], lambda book: book.active.cell(1_000_000, 16_000, "far")): "5,000,000 cells",
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)): "is not text",
    }
    for content, cause in causes.items():
        assert cause in why_refused(content)


def test_a_file_past_the_size_limit_is_refused_packed_or_not(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    large = b"https://example.com/\n" * 60_000
    for content in (large, gzip.compress(large), zipped(links=large)):
        assert "larger than the limit of 1 MB" in why_refused(content)


@settings(max_examples=150)
@given(st.sampled_from(sorted(EXPECTED)), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name, where, cut, noise):
    content = (SAMPLES / name).read_bytes()
    at = int(where * len(content))
    try:
        layout, rows = read(content[:at] + noise + content[at + cut :])
    except Refusal as refusal:
        assert refusal.message.endswith((".", "}")) or "Look near" in refusal.message  # noqa: PT017
    else:
        assert layout.question or len(rows) == layout.rows
