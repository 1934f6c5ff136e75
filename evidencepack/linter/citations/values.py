"""Selection of the values of a cited item that a statement refers to: by benchmark, model, slice and complement."""

import re
from collections.abc import Sequence
from functools import cache

from evidencepack.catalogue.benchmark import find_benchmark
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.citations.model_mentions import ModelMention
from evidencepack.linter.citations.targets import CitationTarget, SliceKey, TargetValue
from evidencepack.linter.detection.mention import BenchmarkMention, compute_benchmark_key, normalize_version
from evidencepack.linter.detection.vocabulary import get_words, split_ascii_words

_OVERALL = compile_lazily(r"\b(?:overall|in all|in total|on average|all (?:\w+ )?\w+s|combined|pooled|total)\b")
_FAILURE = compile_lazily(r"\b(?:fail(?:s|ed|ures?)?|miss(?:es|ed)|wrong(?:ly)?|errors?|mistakes?|incorrect(?:ly)?)\b")
_OPPOSITE = compile_lazily(
    r"\b(?:not|no|never|without|free|remaining|other|rest|lost|loses|hallucinat\w+|un\w+ed"
    r"|resist\w+|block\w+)\b|n't\b"
)
_SUCCESS = compile_lazily(r"\b(?:correct\w*|passe[sd]|succe\w+)\b")


def matches_benchmark(target: CitationTarget, mention: BenchmarkMention | None) -> bool:
    """Return True if `target` is the benchmark, version and variant of `mention`, or if `mention` is None."""
    if not (mention and target.benchmark):
        return not mention
    key, version = compute_benchmark_key(target.benchmark), normalize_version(target.version or "")
    if key != mention.key and (mention.entry or not key.startswith(mention.key)):
        return False
    has_version = version[:1].isdigit() or any(map(str.isdigit, target.benchmark[-2:]))
    if (
        mention.version
        and has_version
        and not (version.startswith(mention.version) or mention.version in target.benchmark)
    ):
        return False
    full_name = f"{mention.name} {mention.variant}"
    variants = get_words("benchmark_variants")
    stated = variants.intersection(split_ascii_words(full_name))
    actual = variants.intersection(split_ascii_words(f"{target.benchmark} {target.version} {target.title}"))
    is_alias = not actual and find_benchmark(full_name) is not None
    return stated <= actual or is_alias


def select_values(
    target: CitationTarget, models: Sequence[ModelMention], clause: str, preceding: str = ""
) -> list[TargetValue]:
    """Return the values of `target` for `models` and for the slice that the lower-case `clause` names.

    A clause that names no slice may refer to one in `preceding`, the earlier part of its sentence.
    """
    model_ids = {model.model_id for model in models}
    keys: set[SliceKey | None] = set(find_slices(target, clause))
    if len(keys) != 1 or _OVERALL.search(clause):
        inherited = [] if keys or _OVERALL.search(clause) else find_slices(target, preceding)
        opens_sentence = len(inherited) == 1 and find_slices(target, re.split(r"\d+(?:\.\d|%)", preceding)[0])
        keys |= {*inherited} if opens_sentence else {None, *inherited}
    return [
        value
        for value in target.values or ()
        if value.slice_key in keys and (not model_ids or value.model is None or value.model in model_ids)
    ]


def find_slices(target: CitationTarget, text: str) -> list[SliceKey]:
    """Return the slices of `target` that the lower-case `text` names. A language that it lacks is included too."""
    keys = dict.fromkeys(value.slice_key for value in target.values or () if value.slice_key)
    words = set(split_ascii_words(text))
    named = [key for key in keys if _get_language(key.label) in words or _names_label(text, key)]
    if known := {_get_language(key.label) for key in keys if "lang" in key.column.lower()} - {None}:
        named += (SliceKey("language", name) for name in words & {*_load_languages().values()} - known)
    return named


def _names_label(text: str, key: SliceKey) -> bool:
    """Return True if `text` uses the label of `key` as a slice, and not as an ordinary word."""
    parts = re.findall(r"[^\W_]+|[<>+]", key.label.lower())
    if not parts or parts[0] not in text:
        return False
    label, column = r"[\W_]{0,3}".join(map(re.escape, parts)), re.escape(key.column.lower().replace("_", " "))
    nouns = f"{column}|slice|segment|group"
    forms = [rf"(?:{nouns})s?\W{{1,3}}{label}(?![\w%]|\.\d)", rf"(?:^|\| ){label}(?::| \||$)"]
    if not key.label.replace(".", "").isdigit():
        forms += [rf"{label}\W{{1,2}}(?:{nouns})", rf"\({label}\)"]
        if len(key.label) > 2 or key.label.lower() not in get_words("short_english_words"):
            forms += [rf"(?:on|for|in|among|about|across) (?:the |our )?['\"“]?{label}\b"]
            forms += [rf"{label} (?:{'|'.join(get_words('case_nouns'))})"]
    return bool(re.search(rf"(?<!\w)(?:{'|'.join(forms)})", text))


def _get_language(label: str) -> str | None:
    languages, code = _load_languages(), re.split(r"[-_]", label.lower())[0]
    return code if code in languages.values() else languages.get(code)


@cache
def _load_languages() -> dict[str, str]:
    return {code: name for code, _, name in (pair.partition(":") for pair in get_words("languages"))}


def get_title_stems(target: CitationTarget) -> set[str]:
    """Return the first four letters of each word in the id and the name of the metric `target`."""
    return {
        word[:4]
        for word in split_ascii_words(f"{target.ref.rpartition('.')[2]} {target.title}")
        if len(word) > 2 and word not in get_words("fillers")
    }


def find_polarities(target: CitationTarget, clause: str) -> tuple[bool, ...]:
    """Return whether the lower-case `clause` states the complement of the rate `target`: (True,), (False,) or both."""
    if not target.is_proportion:
        return (False,)
    stems = "|".join(get_title_stems(target)) or "(?!)"
    if re.search(rf"(?:\b(?:un|non-?|in)|(?:\bnot|n't|\bfail\w* to) (?:be |stay |get )?)(?:{stems})", clause):
        return (True,)
    is_failure = bool(_FAILURE.search(clause)) and not re.search(
        r"criteri|threshold|target|\bbar\b|\bfail\w* to", clause
    )
    if is_failure and target.higher_is_better and not re.search(rf"\b(?:{stems}|no\b|without|free)", clause):
        return (True,)
    has_opposite_wording = is_failure if target.higher_is_better else _SUCCESS.search(clause)
    return (False, True) if has_opposite_wording or _OPPOSITE.search(clause) else (False,)
