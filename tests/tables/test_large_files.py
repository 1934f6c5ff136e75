"""The fast paths that only large files take, and the size limits."""

import csv
import json
import random

import numpy as np
import pyarrow
import pytest
from pyarrow import parquet

from evidencepack import tables
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.fileio import json_stream, text
from evidencepack.tables import columns, delimited, json_records, packed_columns, read_table
from evidencepack.tables.cell_parsing import parse_numeric_column
from tests.tables.helpers import get_cells


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(delimited, "_FIRST_CHUNK_SIZE", 60)
    monkeypatch.setattr(delimited, "_CHUNK_SIZE", 60)


@pytest.mark.parametrize("seed", range(10))
def test_read_csv_is_independent_of_chunk_boundaries(tmp_path, small_chunks, seed):
    rng, expected, line = random.Random(seed), [], 2
    with (tmp_path / "t.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "note"])
        for index in range(300):
            row = [f"c{index % (290 + 2 * seed)}", rng.choice(["", *"abcdefghijklmnopqrst", "x,y", "x\ny\nz", 'x"y'])]
            writer.writerow(row)
            expected.append((*row, line))
            line += 1 + row[1].count("\n")
            if rng.random() < 0.05:
                file.write(rng.choice(["\r\n", ",\r\n"]))
                line += 1
    table = read_table(tmp_path / "t.csv", ["id", "note"])
    assert list(zip(get_cells(table, "id"), get_cells(table, "note"), table.lines, strict=True)) == expected


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("seed", range(5))
def test_read_json_list_is_independent_of_batch_boundaries(tmp_path, monkeypatch, indent, seed):
    monkeypatch.setattr(json_stream, "_BATCH_SIZE", 200)
    rng = random.Random(seed)
    extras = [*range(20), float("nan"), [0, {"id": -1}], '}, {"id"', "\ud83d"]
    items = [json.dumps({"id": index, "extra": rng.choice(extras)}, indent=indent) for index in range(400)]
    (tmp_path / "t.json").write_text("[" + ",\n".join(items) + "]")
    table = read_table(tmp_path / "t.json", ["id"])
    assert get_cells(table, "id") == list(map(str, range(400)))
    assert list(table.lines) == np.cumsum([1, *(item.count("\n") + 1 for item in items[:-1])]).tolist()


def test_read_table_does_not_mistake_wrapped_rows_for_json_lines(tmp_path):
    (tmp_path / "t.json").write_text('{"rows": [{"id": 1},\n{"id": 2}]}')
    assert get_cells(read_table(tmp_path / "t.json", ["id"]), "id") == ["1", "2"]


def test_batch_float_parsing_preserves_precision(tmp_path):
    values = [None, 1.0, 1e-9, 1e22, *np.random.default_rng(1).random(25_000).tolist()]
    (tmp_path / "t.jsonl").write_text("".join(json.dumps({"x": value}) + "\n" for value in values))
    np.testing.assert_array_equal(
        parse_numeric_column(read_table(tmp_path / "t.jsonl", ["x"]), "x"), np.array(values, float)
    )


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (text, "RECORD_BYTES", "id\n" + "1\n" * 200 + "x" * 200_000),
        (json_stream, "RECORD_BYTES", '[{"id": "' + "x" * 2_000_000 + '"}]'),
        (columns, "TABLE_ROWS", "id\n" + "1\n" * 1001),
        (columns, "TABLE_DISTINCT_VALUES", "".join(f'{{"id": "c{index}"}}\n' for index in range(1001))),
        (delimited, "TABLE_COLUMNS", "id" + ",x" * 1000),
    ],
    ids=["line", "record", "rows", "texts", "columns"],
)
def test_read_table_rejects_file_over_limit(tmp_path, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 1000)
    (tmp_path / "t").write_text(content)
    with pytest.raises(InvalidInputError, match="over the limit"):
        read_table(tmp_path / "t", ["id"])


@pytest.mark.parametrize(
    ("start", "row", "end"),
    [
        ("id,x\n1,2,3\n", '1,"a\n""b"""\n', ""),
        ('{"id": 1}\n1\n', '{"id": 1}\n', ""),
        ("[{}, 1", ', {"id": [{"id": 1}, {"id": "},{"}]}', "]"),
    ],
    ids=["csv", "jsonl", "json"],
)
def test_rows_are_counted_exactly_before_they_are_parsed(tmp_path, monkeypatch, start, row, end):
    monkeypatch.setattr(tables, "TABLE_ROWS", 20_000)
    path, start_count = tmp_path / "t", 1 if start.startswith("id") else 2
    path.write_text(start + row * (20_001 - start_count) + end)
    with pytest.raises(InvalidInputError, match="limit of 20,000 rows"):
        read_table(path, ["id"])
    path.write_text(start + row * (20_000 - start_count) + end)
    with pytest.raises(InvalidInputError, match="This row"):
        read_table(path, ["id"])


def test_repeated_ids_do_not_count_as_distinct_values(tmp_path, monkeypatch, small_chunks):
    monkeypatch.setattr(columns, "COLUMN_DISTINCT_VALUES", 1000)
    ids = [f"c{index}" for index in range(1000)] * 3
    (tmp_path / "t").write_text("\n".join(["id", *ids, ""]))
    assert get_cells(read_table(tmp_path / "t", ["id"]), "id") == ids


def test_buffered_csv_cells_count_as_distinct_values(tmp_path, monkeypatch, small_chunks):
    monkeypatch.setattr(columns, "COLUMN_DISTINCT_VALUES", 1000)
    (tmp_path / "t").write_text("id\n" + "".join(f"c{index // 2}\n" for index in range(2002)))
    with pytest.raises(InvalidInputError, match="1,000 distinct values"):
        read_table(tmp_path / "t", ["id"])


def test_parts_of_json_lines_are_refused_before_they_are_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "COLUMN_DISTINCT_VALUES", 1000)
    monkeypatch.setattr(json_records, "_CHUNK_SIZE", 300)
    monkeypatch.setattr(json_records, "_MIN_BYTES_PER_PROCESS", 1000)
    monkeypatch.setattr(json_records, "count_usable_processes", lambda: 3)
    path, ids = tmp_path / "t", [f"c{index}" for index in range(999)] * 2 + ["\ud83d"]
    path.write_text("".join(json.dumps({"id": text}) + "\n" for text in ids))
    assert get_cells(read_table(path, ["id"]), "id") == ids
    monkeypatch.delattr(packed_columns.PackedColumn, "unpack")
    path.write_text(path.read_text() + '{"id": "extra"}\n')
    with pytest.raises(InvalidInputError, match="1,000 distinct values"):
        read_table(path, ["id"])


@pytest.mark.parametrize("use_dictionary", [True, False])
def test_parquet_cells_are_independent_of_their_encoding(tmp_path, use_dictionary):
    numbers = np.random.default_rng(0).permutation(5000).tolist()
    cells = {
        "number": numbers,
        "unique": [f"case-{n}" for n in numbers],
        "sparse": [None if n % 7 == 0 else f"case-{n}" for n in numbers],
        "repeated": [[None, "a", "b"][n % 3] for n in numbers],
    }
    parquet.write_table(pyarrow.table(cells), tmp_path / "t", row_group_size=3000, use_dictionary=use_dictionary)
    table = read_table(tmp_path / "t", cells)
    for name, values in cells.items():
        assert get_cells(table, name) == ["" if value is None else str(value) for value in values]
