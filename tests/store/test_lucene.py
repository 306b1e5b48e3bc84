import re

from hypothesis import given, settings
from hypothesis import strategies as st

from prdual.store.lucene import MOST_CLAUSES, within_limit


@settings(max_examples=20)
@given(st.integers(1, 3000), st.sampled_from(["w{}", '"w{} x"', '("w{}" AND y)']), st.sampled_from(["{}", "+a +({})"]))
def test_parts_keep_every_alternative_once_and_fit(count, operand, frame):
    if "(" in operand:
        frame = "{}"
    parts = within_limit(frame.format(" OR ".join(map(operand.format, range(count)))))
    assert [int(number) for part in parts for number in re.findall(r"w(\d+)", part)] == list(range(count))
    assert all(part.count("w") + part.count("y") <= MOST_CLAUSES for part in parts)
    assert all(part.startswith(frame.partition("{")[0]) for part in parts)
