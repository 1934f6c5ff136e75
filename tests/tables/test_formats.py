import csv
import io
import json
from contextlib import suppress

import numpy as np
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.tables import read_table
from evidencepack.tables.cell_parsing import parse_binary_column, parse_numeric_column
from tests.tables.helpers import get_cells

ROWS = [{"id": "a", "ok": True, "ms": 1234.5}, {"id": "b", "ok": False, "ms": None}, {"id": "c", "ok": True, "ms": 7}]
SAVED_FORMS = {
    "clean": "id,ok,ms\na,1,1234.5\nb,0,\nc,1,7\n",
    "German Excel": "sep=;\r\nID;OK;MS\r\na;1,0;1.234,5\r\nb;0,0;\r\nc;1,0;7\r\n;;\r\n",
    "French Excel": "id;ok;ms\na;yes;1\u202f234,5\nb;No;#N/A\nc;YES;7",
    "thousands": 'id,ok,ms\na,PASS,"1,234.50"\nb,fail,NA\nc,Pass,7.00\n',
    "tabs": "id\tok\tms\ra\tTrue\t1234,5\rb\tFalse\tnan\rc\tTrue\t7\r",
    "title": 'Run of 3 May, "final\n\n,,,\n, Id , ok ,ms\n,a ,1, 1234.5\n\n,b,0,\n,c,1,7\n',
    "notes": 'id,ok,ms,note\na,1,1234.5,"two\nlines"\nb,0,\nc,1,7,\n',
    "JSON Lines": "\n".join(map(json.dumps, ROWS)),
    "loose JSON Lines": '{"ID": "a", "ok": 1, "ms": "1234.5"}\n\n'
    '{"id": "b", "ok": 0, "ms": NaN}\n{"id": "c", "OK": 1.0, "ms": 7}\n',
    "JSON": json.dumps(ROWS, indent=2),
    "wrapped JSON": json.dumps({"run": 3, "cases": ROWS}),
    "JSON split": json.dumps({"columns": list(ROWS[0]), "data": [list(row.values()) for row in ROWS]}),
    "JSON by column": json.dumps({key: {str(i): row[key] for i, row in enumerate(ROWS)} for key in ROWS[0]}),
}


def assert_equals_clean_table(table):
    assert get_cells(table, "id") == ["a", "b", "c"]
    assert parse_binary_column(table, "ok").tolist() == [1, 0, 1]
    np.testing.assert_array_equal(parse_numeric_column(table, "ms"), [1234.5, np.nan, 7])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", SAVED_FORMS)
def test_read_table_accepts_saved_form(read_content, form, encoding):
    assert_equals_clean_table(read_content(SAVED_FORMS[form].encode(encoding)))


@pytest.mark.parametrize("content", ["id;ok\nété;1\n", '{"id": "été"}\n{"id": "été"}\n'])
def test_read_table_decodes_windows_1252(read_content, content):
    assert read_content(content.encode("cp1252")).get_column("id").texts == ["été"]


def test_read_table_reads_parquet(read_content):
    parquet.write_table(pyarrow.Table.from_pylist(ROWS), file := io.BytesIO())
    assert_equals_clean_table(read_content(file.getvalue()))


def test_read_table_gives_shortest_decimal_of_parquet_float32(read_content):
    scores = pyarrow.array([0.7, None, 1, float("nan")], pyarrow.float32())
    parquet.write_table(pyarrow.table({"score": scores}), file := io.BytesIO())
    assert get_cells(read_content(file.getvalue(), ["score"]), "score") == ["0.7", "", "1", ""]


def test_read_table_resolves_dotted_name_in_json(read_content):
    assert get_cells(read_content('{"scores": {"F1": 0.5}}\n{"scores": null}\n', ["scores.f1"]), "scores.f1") == [
        "0.5",
        "",
    ]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("id,ms\na,1\nb,2,5\n", 3, "3 cells"),
        ("id,ms\na,1\nb\n", 3, "1 cell"),
        ('id,ms,note\na,1,"x\ny"\nb,2,"open\nc,3,\n', 4, "quotes"),
        ('id,ms,note\na,1,"x\ny"\nb,slow,\n', 4, "not a number"),
        ("id,ms\na,1\nb,failed\nc,2.5\n", 3, "not a number"),
        ("id,ms\na,inf\n", 2, "finite"),
        ("id,ms\na,1_0\n", 2, "not a number"),
        ('id,ms\na,987\nb,"1,234"\n', 3, "ambiguous"),
        ("id;ms\na;987\nb;1.234\n", 3, "ambiguous"),
        ("id;ms\na;1,5\nb;2.5\n", 3, "not a number"),
        ("id,ms,MS\na,1,2\n", 1, "More than one"),
        ("Title\nid,mss\na,1\n", 2, "no column"),
        ('{"ms": 1}\n{"ms": \n', 2, "not valid JSON"),
        ('{"ms": 1}\n[1]\n', 2, "not a JSON object"),
        ('[{"ms": 1},\n {"ms": {"a": 1}}]', 2, "not a number"),
    ],
)
def test_error_has_line_and_cause(read_content, content, line, cause):
    with pytest.raises(InvalidInputError, match=cause) as error_info:
        parse_numeric_column(read_content(content, ["id", "ms"]), "ms")
    assert error_info.value.location.line == line


@given(st.lists(st.text('ab,;"\t\n é').map(lambda text: f"<{text}>"), min_size=1), st.sampled_from(",;\t"))
def test_read_table_round_trips_csv_module_output(read_content, texts, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([("id", "ok"), *((text, 1) for text in texts)])
    assert get_cells(read_content(file.getvalue()), "id") == texts


@given(st.lists(st.floats(-1e9, 1e9), min_size=1), st.sampled_from(["{:.2f}", "{:,.2f}", "{:.5e}"]))
def test_parse_numeric_column_round_trips_decimal_commas(read_content, values, form):
    texts = [form.format(value) for value in values]
    table = read_content("id;ms\n" + "".join(f"a;{text.translate(str.maketrans('.,', ',.'))}\n" for text in texts))
    assert parse_numeric_column(table, "ms").tolist() == [float(text.replace(",", "")) for text in texts]


@given(
    st.sampled_from([b"", b"id,ms\n", b"[", b'{"ms":', b"PAR1", b"PK\x03\x04", b"\xff\xfe"]),
    st.binary() | st.text('[]{}",;:\n1.e-ms\0').map(str.encode),
)
def test_read_table_reads_or_rejects_arbitrary_bytes(read_content, prefix, suffix):
    with suppress(InvalidInputError):
        table = read_content(prefix + suffix)
        assert len(parse_numeric_column(table, "ms")) == len(table.lines)


@pytest.mark.parametrize(
    "content", ["```csv\nid,x\n1,2\n```\n", '// exported\n{"id": 1}\n', '# one\n\n# two\n[\n  {"id": 1}\n]']
)
def test_code_fence_and_json_comment_are_named(tmp_path, content):
    (tmp_path / "t").write_text(content)
    with pytest.raises(InvalidInputError, match="code fence, or is JSON below a comment"):
        read_table(tmp_path / "t", ["id"])
