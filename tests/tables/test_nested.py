"""Dotted column names, and agreement between the fast paths and the general JSON reader."""

import json
import random
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.tables import json_records, read_table

COLUMN_NAMES = [
    "name",
    "count",
    "meta",
    "meta.size",
    "meta.tags.kind",
    "games.0.score",
    "games.1.score",
    "games.*",
    "late",
]
RECORDS = [
    {"name": " x ", "count": -7, "meta": {"size": 2, "tags": {"kind": "p"}}, "games": [{"score": "A"}], "other": 1.5},
    {"name": None, "count": 2**40, "meta": None, "games": [{"score": None}, {"score": "B"}], "other": None},
    {"name": "x", "count": 0, "meta": {"size": None, "tags": {"kind": "q"}}, "games": None, "other": 2.0},
]


def get_all_cells(table):
    return {key: [column.texts[code] for code in column.codes] for key, column in table.columns.items()}


def write_json_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_json_and_parquet_resolve_dotted_names_identically(tmp_path):
    pq.write_table(pa.Table.from_pylist(RECORDS), tmp_path / "t.parquet", row_group_size=2)
    for path in (write_json_lines(tmp_path / "t.jsonl", RECORDS), tmp_path / "t.parquet"):
        assert get_all_cells(read_table(path, [name for name in COLUMN_NAMES if name != "meta"])) == {
            "name": ["x", "", "x"],
            "count": ["-7", str(2**40), "0"],
            "meta.size": ["2", "", ""],
            "meta.tags.kind": ["p", "", "q"],
            "games.0.score": ["A", "", ""],
            "games.1.score": ["", "B", ""],
            "games.*": ['[{"score": "A"}]', '[{"score": null}, {"score": "B"}]', ""],
        }


def test_read_parquet_converts_booleans_dictionaries_and_int8(tmp_path):
    columns = {
        "flag": pa.array([True, None, False] * 7),
        "label": pa.array(["x", "y", None] * 7).cast(pa.dictionary(pa.int8(), pa.string())),
        "blank": pa.array([None] * 21, pa.string()),
        "small": pa.array([-1, 0, 1] * 7, pa.int8()),
    }
    pq.write_table(pa.table(columns), tmp_path / "t.parquet", row_group_size=10)
    assert get_all_cells(read_table(tmp_path / "t.parquet", columns)) == {
        "flag": ["true", "", "false"] * 7,
        "label": ["x", "y", ""] * 7,
        "blank": [""] * 21,
        "small": ["-1", "0", "1"] * 7,
    }


@pytest.mark.parametrize("seed", range(30))
def test_record_decoder_falls_back_on_schema_change(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    records = [{**RECORDS[0], "count": rng.randrange(9), "name": rng.choice("xyé")} for _ in range(120)]
    for _ in range(rng.randrange(5)):
        value = rng.choice([None, True, 1.0, 2**70, "text", {"size": "9"}, {"Size": 3}, [], {}])
        rng.choice(records)[rng.choice(["name", "NAME", "count", "meta", "meta.size", "games", "late", 'a"'])] = value
    path = write_json_lines(tmp_path / "t.jsonl", records)
    expected = read_table(path, COLUMN_NAMES)
    monkeypatch.setattr(json_records, "_CHUNK_SIZE", 300)
    chunked = read_table(path, COLUMN_NAMES)
    assert (get_all_cells(chunked), chunked.header, list(chunked.lines)) == (
        get_all_cells(expected),
        expected.header,
        list(expected.lines),
    )


@pytest.mark.parametrize("invalid_line", [b'{"name": "x", "other": }', b"[1]"])
def test_error_in_late_chunk_has_line_number(tmp_path, invalid_line):
    line = b'{"name": "x", "other": "y"}\r\n'
    (tmp_path / "t.jsonl").write_bytes(line * 20_000 + b"\r\n" + invalid_line + b"\r\n" + line)
    with pytest.raises(InvalidInputError) as error_info:
        read_table(tmp_path / "t.jsonl", ["name"])
    assert error_info.value.location.line == 20_002


THREE_PROCESS_SCRIPT = """
import pathlib, sys
from evidencepack.diagnostics.errors import InvalidInputError as BadInput
from evidencepack.tables import json_records
json_records._CHUNK_SIZE, json_records._MIN_BYTES_PER_PROCESS = 300, 1000
json_records.count_usable_processes = lambda: 3
try:
    table = json_records.read_json_table(pathlib.Path(sys.argv[1]), ["count", "late"])
    print([[column.texts[code] for code in column.codes] for column in table.columns.values()], table.lines.tolist())
except BadInput as error:
    print(error.location.line)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_parallel_read_equals_serial_read(tmp_path, encoding):
    def run_reader(lines):
        (tmp_path / "t.jsonl").write_text("\n".join(lines), encoding)
        command = [sys.executable, "-c", THREE_PROCESS_SCRIPT, tmp_path / "t.jsonl"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    lines = [json.dumps({"count": n} | ({"late": "x"} if n == 2500 else {})) for n in range(3000)]
    expected = [list(map(str, range(3000))), [""] * 2500 + ["x"] + [""] * 499]
    assert run_reader(lines) == f"{expected} {list(range(1, 3001))}"
    lines[1600] = lines[2900] = "{oops}"
    assert run_reader(lines) == "1601"
