"""The numpy path for delimited text, against the `csv` module."""

import csv
import io
import random

import pytest

from evidencepack.tables import plain_rows
from evidencepack.tables.plain_rows import encode_padded_cells, has_blank_cell, split_plain_rows


def encode_plain_rows(*arguments):
    columns = split_plain_rows(*arguments)
    return columns and {index: encode_padded_cells([cells]) for index, cells in columns.items()}


def decode_rows(columns):
    return [list(row) for row in zip(*([texts[code] for code in codes] for texts, codes in columns), strict=True)]


@pytest.mark.parametrize("multiplier", [plain_rows._HASH_MULTIPLIER, 0], ids=["hashed", "all-colliding"])
@pytest.mark.parametrize("seed", range(20))
def test_cells_equal_those_that_csv_wrote(monkeypatch, seed, multiplier):
    monkeypatch.setattr(plain_rows, "_HASH_MULTIPLIER", multiplier)
    rng, file = random.Random(seed), io.StringIO()
    separator, column_count = rng.choice(",;\t|"), rng.randint(2, 5)
    values = ["p" * rng.choice([0, 7, 8, 16]) + "".join(rng.choices("a1 é語🙂", k=rng.randrange(4))) for _ in range(40)]
    rows = [rng.choices(values, k=column_count) for _ in range(rng.randint(1, 300))]
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    columns = encode_plain_rows(file.getvalue(), separator, column_count, range(column_count)).values()
    assert decode_rows(columns) == rows
    for (texts, _), cells in zip(columns, zip(*rows, strict=True), strict=True):
        assert list(dict.fromkeys(texts)) == list(dict.fromkeys(cells))


def test_arbitrary_text_is_declined_or_read_as_csv_reads_it():
    rng, accepted_count = random.Random(0), 0
    for _ in range(5000):
        tokens = rng.choices(["a", '"', '"b"', ",", "\n", " ", "\0"], [3, 2, 2, 3, 1, 1, 0.2], k=rng.randrange(8))
        text = "".join(tokens) + rng.choice(["\n", "\n", ""])
        if columns := encode_plain_rows(text, ",", 2, [0, 1]):
            expected = csv.reader(io.StringIO(text), skipinitialspace=True, strict=True)
            assert [[cell.strip() for cell in row] for row in decode_rows(columns.values())] == [
                [cell.strip() for cell in row] for row in expected
            ]
            accepted_count += 1
    assert accepted_count > 200


def test_one_long_cell_is_not_padded_in_every_row():
    text = "a,b\n" * 1000 + "x" * 10_000 + ",b\n"
    assert encode_plain_rows(text, ",", 2, [0]) is None
    assert encode_plain_rows(text, ",", 2, [1])[1][0] == ["b"]


def test_batches_of_different_widths_share_their_values():
    batches = [split_plain_rows(text, ",", 1, [0])[0] for text in ("a\nb\n", "a much longer cell\na\n", "b\n")]
    texts, codes = encode_padded_cells(batches)
    assert (texts, codes.tolist()) == (["a", "b", "a much longer cell"], [0, 1, 2, 0, 1])


@pytest.mark.parametrize("cell", ["", " ", "\t\x1f", "\xa0", "\u3000 ", " a", "語", "\x7f", "~"])
def test_blank_cells_are_those_that_strip_empties(cell):
    assert has_blank_cell(split_plain_rows(f"a,b\n{cell},b\n", ",", 2, [0])[0]) == (not cell.strip())
