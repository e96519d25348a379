import pytest

from latchwork.model.compact_set import compact_set, extended


@pytest.mark.parametrize("size", [0, 1, 8, 9, 100])
def test_members_are_kept_once_and_in_order(size):
    members = compact_set(())
    for number in reversed(range(size)):
        members = extended(members, [number, size - 1])
    assert list(members) == list(reversed(range(size)))


def test_a_small_set_is_a_tuple_and_a_large_one_grows_in_place():
    assert compact_set("aba") == ("a", "b")
    large = compact_set(range(100))
    assert extended(large, [100]) is large
