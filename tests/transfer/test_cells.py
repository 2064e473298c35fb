from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from waypost.core.spreadsheet import with_guard, without_guard
from waypost.transfer.cells import count, items
from waypost.transfer.dates import DateOrder, instant

NOON = datetime(2024, 3, 31, 12, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "cell",
    [
        "1234",
        "1,234",
        "1.234",
        "1 234",
        "1\u202f234",
        "1'234",
        "1,234.0",
        "1234,0",
        "1.234E+03",
        "１２３４",
        1234.0,
    ],
)
def test_a_count_is_read_however_its_thousands_are_marked(cell):
    assert count(cell) == 1234


@pytest.mark.parametrize("cell", ["12.5", "-3", "1,23", "1.2K", "about 4", "inf", "1e99", "9" * 5000, True])
def test_what_is_not_a_count_is_refused(cell):
    with pytest.raises(ValueError, match=r"whole number|limit"):
        count(cell)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-31T12:30:00Z",
        "2024-03-31 14:30:00+0200",
        "2024-03-31 12:30:00 UTC",
        "2024/03/31 12:30",
        "31/03/2024 12:30",
        "31.3.24, 12:30",
        "31 March 2024 12:30 pm",
        "Mar 31, 2024, 12:30 PM",
        "Sun, 31 Mar 2024 12:30:00 GMT",
        "Sun Mar 31 2024 14:30:00 GMT+0200 (Central European Summer Time)",
        "20240331123000",
        1711888200,
        "1711888200000",
        45382.520833333,
        NOON.replace(tzinfo=None),
    ],
)
def test_a_time_is_read_in_any_usual_spelling(cell):
    assert instant(cell, DateOrder.DAY_FIRST, UTC) == NOON


@pytest.mark.parametrize(
    "cell",
    [
        "March 2024",
        "12:30",
        "3/31/2024",
        "2024-13-01",
        "31 March 2024 12:30 CST",
        "2024",
        "soon",
        "1969-01-01",
    ],
)
def test_a_date_that_would_need_a_guess_is_refused(cell):
    with pytest.raises(ValueError, match=r"date|1970"):
        instant(cell, DateOrder.DAY_FIRST, UTC)


def test_only_a_time_with_no_zone_is_in_the_chosen_one_and_iso_dates_are_never_swapped():
    berlin = ZoneInfo("Europe/Berlin")
    assert instant("2024-03-31 14:30", None, berlin) == instant("2024-03-31T12:30Z", None, berlin) == NOON
    for cell in ("2024-01-02", "2024/01/02", "2024.1.2", date(2024, 1, 2)):
        assert instant(cell, DateOrder.DAY_FIRST, UTC) == datetime(2024, 1, 2, tzinfo=UTC)
    assert [instant(cell, None, UTC) for cell in ("", "Never", "0000-00-00 00:00:00", 0, None)] == [None] * 5


def test_tags_are_split_at_one_kind_of_mark():
    assert (
        items("a|b c") == items("a; b c") == items("a, b c,") == items([{"name": "a"}, "b c"]) == ["a", "b c"]
    )
    assert items('["a,b", "c|d"]') == ["a,b", "c|d"]
    assert items("a|b, c") == ["a|b", "c"]


@given(st.text("'=+-@\t\r\n a", max_size=6))
def test_a_guarded_cell_is_no_formula_and_reads_back_as_it_was(text):
    assert not with_guard(text).lstrip(" ").startswith(tuple("=+-@"))
    assert without_guard(with_guard(text)) == text


@given(st.text("0123456789-/.:,+ TZeapmMarchGUC", max_size=30), st.sampled_from([None, *DateOrder]))
def test_any_text_is_a_date_or_is_refused(text, order):
    try:
        moment = instant(text, order, UTC)
    except ValueError:
        return
    assert moment is None or moment.tzinfo is UTC
