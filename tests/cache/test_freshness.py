from hypothesis import given
from hypothesis import strategies as st

from waypost.cache.freshness import Freshness
from waypost.core.records import Entry, Invalidation, LinkRecord, Spelling

FOUND = (Spelling("a", True, LinkRecord(1, 1, "https://example.com/")),)


@given(
    st.lists(st.tuples(st.sampled_from("abcdef"), st.booleans()), max_size=25),
    st.integers(1, 7),
    st.randoms(),
)
def test_an_outdated_entry_never_holds_and_a_new_one_always_does(changes, capacity, random):
    log = [Invalidation(number, key, was_free) for number, (key, was_free) in enumerate(changes, 1)]
    freshness = Freshness(0, 0, capacity)
    for invalidation in random.sample(log * 2, 2 * len(log)):  # news comes twice, and in any order
        freshness.note(invalidation)

    for change in log:
        assert not freshness.holds(change.key, Entry(change.change_id - 1))
        assert change.was_free or not freshness.holds(change.key, Entry(change.change_id - 1, FOUND))
        assert freshness.holds(change.key, Entry(len(log)))
        assert freshness.holds(change.key, Entry(len(log), FOUND))


def test_any_number_of_creations_outdates_no_cached_link():
    freshness = Freshness(0, 0, capacity=2)

    for number in range(1, 100):
        freshness.note(Invalidation(number, f"imported {number}", was_free=True))

    assert freshness.holds("hot", Entry(0, FOUND))
