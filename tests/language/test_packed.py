from hypothesis import given, settings
from hypothesis import strategies as st

from voicegm.language.packed import PackedRows

KEYS = st.text("ab'", max_size=3)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(KEYS, st.text("ab\t", max_size=3))), KEYS | st.text())
def test_it_finds_every_row_with_a_key_in_order_and_no_other(rows, key):
    packed = PackedRows(f"{each}\t{rest}" for each, rest in rows)
    for wanted in key, *(each for each, _ in rows):
        assert packed.find(wanted) == [rest for each, rest in rows if each == wanted]
