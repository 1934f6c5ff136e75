"""JUnit XML, as pytest and other test runners write it. The whole report is one run."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
lazy from xml.parsers import expat

from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.fileio.limits import JUNIT_BYTES, JUNIT_DEPTH, JUNIT_PROPERTIES, JUNIT_TESTS, check_count_limit
from evidencepack.fileio.text import open_bytes
from evidencepack.harness.case_builder import (
    CaseBuilder,
    Scores,
    collect_notes,
    describe_row_count_mismatch,
    name_score_column,
)
from evidencepack.harness.conditions import extract_conditions
from evidencepack.harness.log import LogFile, LogFormat
from evidencepack.harness.run import HarnessRun, LoggedFigure
from evidencepack.harness.sanitizers import (
    compute_digest,
    compute_ratio,
    parse_count,
    parse_finite_number,
    parse_log_date,
    sanitize_label,
    sanitize_name,
)

_ROOT_PATTERN = (
    r"\ufeff?(?:\s*(?:<\?[^>]*>|<!--(?:(?!-->).)*+-->|<!DOCTYPE[^>\[]*(?:\[[^\]]*\]\s*)?>))*+\s*<testsuites?[\s/>]"
)
_BUILT_IN_COLUMNS = ("pass", "time")
_OUTCOME_PRECEDENCE = ("failure", "error", "skipped", "passed")
_RETRY_ELEMENTS = ("flakyFailure", "flakyError")
_CHUNK_SIZE = 1 << 20


@dataclass
class _TestCase:
    class_name: str
    name: str
    line: int
    seconds: float | None
    outcomes: list[str] = field(default_factory=lambda: ["passed"])
    is_retried: bool = False
    properties: dict[str, str] = field(default_factory=dict)

    @property
    def outcome(self) -> str:
        return next(outcome for outcome in _OUTCOME_PRECEDENCE if outcome in self.outcomes)


@dataclass
class _TestSuite:
    attributes: dict[str, str]
    properties: dict[str, str]
    tests: list[_TestCase] = field(default_factory=list)
    has_children: bool = False

    def get_stated_count(self, key: str) -> int:
        """Return the count in the attribute `key`, or 0 if it is absent or includes nested suites."""
        return 0 if self.has_children else parse_count(self.attributes.get(key)) or 0

    @property
    def is_pytest(self) -> bool:
        return self.attributes.get("name") == "pytest"


def matches_format(log: LogFile) -> bool:
    return bool(re.match(_ROOT_PATTERN, log.head, re.DOTALL))


def read_runs(log: LogFile) -> Iterator[HarnessRun]:
    suites, cases = _ReportParser(log).parse_suites(), CaseBuilder(log)
    outcome_counts: Counter[str] = Counter()
    occurrence_counts: Counter[str] = Counter()
    errors: list[str] = []
    retried_count = 0
    for suite in suites:
        errors += _check_counts(suite)
        for test in _merge_reruns(suite):
            case_id = sanitize_label("::".join(filter(None, (test.class_name, test.name))))
            occurrence_counts[case_id] += 1
            outcome_counts[test.outcome] += 1
            retried_count += test.is_retried
            occurrence = occurrence_counts[case_id]
            _add_test(log, cases, case_id if occurrence == 1 else compute_digest(case_id, occurrence), test, suite)
    executed_count, skipped_count = cases.row_count - outcome_counts["skipped"], outcome_counts["skipped"]
    pass_rate = LoggedFigure(
        "pass",
        recomputed=compute_ratio(outcome_counts["passed"], executed_count),
        n=executed_count,
        errored=outcome_counts["error"],
        column="pass",
        lower_is_better=False,
    )
    other_figures = (
        cases.summarize_column(column, headline=False, lower_is_better=True, unit="s")
        if column == "time"
        else cases.summarize_column(column, headline=False)
        for column in cases.columns
        if column != "pass"
    )
    unlisted_count = sum(max(0, suite.get_stated_count("tests") - len(suite.tests)) for suite in suites)
    unlisted = format_count(unlisted_count, "test or subtest", "tests or subtests")
    dates = (parse_log_date(suite.attributes.get("timestamp")) for suite in suites)
    yield cases.complete_run(
        HarnessRun(
            harness=FORMAT.name,
            task="test report",
            files=(log.path,),
            figures=(pass_rate, *other_figures),
            date=max(filter(None, dates), default=None),
            integrity_errors=tuple(errors[:1]),
            notes=collect_notes(
                (skipped_count, f"The runner skipped {format_count(skipped_count, 'test')}."),
                (unlisted_count and not errors, f"The report counts {unlisted} that it does not list."),
                (retried_count, f"The runner retried {format_count(retried_count, 'test')} after a failure."),
            ),
        )
    )


def _add_test(log: LogFile, cases: CaseBuilder, case_id: str, test: _TestCase, suite: _TestSuite) -> None:
    properties = suite.properties | test.properties
    passed = {"passed": 1.0, "failure": 0.0}.get(test.outcome)
    scores: Scores = {"pass": passed, "time": None if passed is None else test.seconds}
    settings = {name.lower(): value for name, value in properties.items()}
    for name, text in test.properties.items():
        if (value := parse_finite_number(text)) is not None and name.lower() not in extract_conditions(settings):
            scores[name_score_column(name, _BUILT_IN_COLUMNS)] = value
    cases.add_row(case_id, test.line, scores, log.extract_metadata({"classname": test.class_name}, properties))
    cases.add_model_call(sanitize_name(settings.get("model")), extract_conditions(settings))
    cases.add_judges(scores.keys() - {"time"}, [sanitize_name(settings.get("judge"))])


def _merge_reruns(suite: _TestSuite) -> list[_TestCase]:
    """Return the tests of `suite`, merging entries with one name if its runner counts them as one test.

    pytest writes a second entry for a rerun and for a teardown error. Other runners give distinct tests one name.
    """
    if not (suite.is_pytest or 0 < suite.get_stated_count("tests") < len(suite.tests)):
        return suite.tests
    tests: dict[tuple[str, str], _TestCase] = {}
    for test in suite.tests:
        if (first := tests.setdefault((test.class_name, test.name), test)) is not test:
            first.is_retried |= first.outcome == "passed"
            first.outcomes += test.outcomes
    return list(tests.values())


def _check_counts(suite: _TestSuite) -> tuple[str, ...]:
    """Return an error if `suite` states more failures or tests than it contains. pytest also counts subtests."""
    stated_count = suite.get_stated_count("failures") + suite.get_stated_count("errors")
    actual_count = sum(outcome in ("failure", "error") for test in suite.tests for outcome in test.outcomes)
    if stated_count > actual_count:
        return describe_row_count_mismatch(stated_count, actual_count, "failed test")
    stated_count = 0 if suite.is_pytest else suite.get_stated_count("tests")
    return describe_row_count_mismatch(max(stated_count, len(suite.tests)), len(suite.tests), "test")


class _ReportParser:
    """A streaming parser that keeps attributes and discards text, which contains prompts and outputs."""

    def __init__(self, log: LogFile) -> None:
        self._log, self._parser = log, expat.ParserCreate()
        self._suites: list[_TestSuite] = []
        self._open_suites: list[_TestSuite] = []
        self._test: _TestCase | None = None
        self._depth = self._entry_count = self._property_count = 0
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start_element, self._end_element
        self._parser.EntityDeclHandler = self._reject_entity

    def parse_suites(self) -> list[_TestSuite]:
        with open_bytes(self._log.path, JUNIT_BYTES) as file:
            self._check_tag_counts(file.read())
            file.seek(0)
            try:
                while chunk := file.read(_CHUNK_SIZE):
                    self._parser.Parse(chunk)
                self._parser.Parse(b"", True)
            except expat.ExpatError as error:
                message = f"This is not valid XML: {expat.ErrorString(error.code)}."
                raise self._log.create_error(message, line=error.lineno) from error
            except (LookupError, ValueError) as error:
                if self._suites:  # The declaration precedes every element, so this is not an encoding error.
                    raise
                raise self._log.create_error("The XML encoding is not supported.", "Save it as UTF-8.") from error
        return self._suites

    def _check_tag_counts(self, content: bytes) -> None:
        """Refuse `content` if it has too many tests or properties, which takes a fraction of the time of parsing."""
        check_count_limit(content.count(b"<testcase "), JUNIT_TESTS, self._log.path, "tests and suites")
        check_count_limit(content.count(b"<property "), JUNIT_PROPERTIES, self._log.path, "properties")

    def _reject_entity(self, *_declaration: object) -> None:
        raise self._log.create_error("The report declares an XML entity.", line=self._parser.CurrentLineNumber)

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        check_count_limit(self._depth, JUNIT_DEPTH, self._log.path, "nested elements")
        self._entry_count += tag in ("testsuite", "testcase")
        check_count_limit(self._entry_count, JUNIT_TESTS, self._log.path, "tests and suites")
        if tag in ("testsuites", "testsuite"):
            parent = self._open_suites[-1] if self._open_suites else _TestSuite({}, {})
            parent.has_children = True
            self._count_properties(len(parent.properties))
            self._open_suites.append(_TestSuite(attributes, dict(parent.properties)))
            self._suites.append(self._open_suites[-1])
        elif tag == "testcase" and self._open_suites:
            class_name, name = attributes.get("classname", ""), attributes.get("name", "")
            seconds = parse_finite_number(attributes.get("time"))
            self._test = _TestCase(class_name, name, self._parser.CurrentLineNumber, seconds)
            self._open_suites[-1].tests.append(self._test)
            if attributes.get("status") in ("disabled", "skipped", "notrun"):
                self._test.outcomes.append("skipped")
        elif tag == "property" and self._open_suites:
            self._count_properties(1)
            owner = self._test or self._open_suites[-1]
            owner.properties[attributes.get("name", "")] = attributes.get("value", "")
        elif self._test and tag in _OUTCOME_PRECEDENCE:
            # An expected failure is still a wrong answer.
            self._test.outcomes.append("failure" if attributes.get("type") == "pytest.xfail" else tag)
        elif self._test:
            self._test.is_retried |= tag in _RETRY_ELEMENTS

    def _count_properties(self, count: int) -> None:
        self._property_count += count
        check_count_limit(self._property_count, JUNIT_PROPERTIES, self._log.path, "properties, with inherited ones")

    def _end_element(self, tag: str) -> None:
        self._depth -= 1
        if tag in ("testsuites", "testsuite"):
            self._open_suites.pop()
        elif tag == "testcase":
            self._test = None


FORMAT = LogFormat(name="JUnit XML", matches_format=matches_format, read_runs=read_runs)
