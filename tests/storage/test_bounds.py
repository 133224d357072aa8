import io

import pytest

from ai.statements import StatementError
from ai.statements.files import read_bounded
from storage.restore.bounds import read_within_bounds
from storage.restore.format import InvalidExportError


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"accounts":[' + "{}," * 500_000, "too_many"),
        ('{"x":[' + "0," * 900_000, "too_many"),
        ("[" * 900_000, "foreign"),
    ],
    ids=["a known list", "an unknown list", "nesting"],
)
def test_a_file_past_the_limits_is_refused_long_before_its_end(text, reason):
    with pytest.raises(InvalidExportError) as refusal:
        read_within_bounds(file := io.BytesIO(text.encode()))
    assert refusal.value.reason == reason
    assert file.tell() < len(text) / 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ['{"facts":[{"text":"قهوة"}]}', '{"facts":[{"text":'])
def test_a_small_file_is_read_whole_even_if_it_is_damaged(text, encoding):
    assert read_within_bounds(io.BytesIO(text.encode(encoding))) == text.encode(encoding)


def test_a_table_of_too_many_lines_is_refused_long_before_its_end():
    with pytest.raises(StatementError):
        read_bounded(file := io.BytesIO(b"1\n" * 5_000_000))
    assert file.tell() < 5_000_000
