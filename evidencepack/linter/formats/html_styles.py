"""The elements that an HTML document's own style sheets hide."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain

from evidencepack.diagnostics.lazy_regex import compile_lazily

type _Compound = frozenset[str]
"""The tag, `.class` and `#id` names of an element, or those that a compound selector requires."""

_HIDING = compile_lazily(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])(?:font-size|opacity)\s*:\s*0(?![.\d])", re.IGNORECASE
)
_ABSOLUTE_FONT_SIZE = compile_lazily(r"(?<![\w-])font-size\s*:\s*[0.]*+[1-9][\d.]*+(?:px|pt|rem)", re.IGNORECASE)
_VISIBILITY_PROPERTY = compile_lazily(r"(?<![\w-])(display|visibility|font-size|opacity)\s*:[^;]*+", re.IGNORECASE)
_STYLE_ELEMENT = compile_lazily(
    r"<(?:!--.*?(?:-->|\Z)|script\b.*?(?:</script|\Z)|style\b([^<>]*+)>(.*?)(?:</style|\Z))", re.DOTALL | re.IGNORECASE
)
_COMMENT_OR_STRING = compile_lazily(r"""/\*.*?(?:\*/|\Z)|"[^"\n]*+"?|'[^'\n]*+'?""", re.DOTALL)
_BLOCK_BOUNDARY = compile_lazily(r"([^{}]*+)([{}]|\Z)")
_SUPPORTED_SELECTOR = compile_lazily(r"[\w\s.#>-]+")
_NAME = compile_lazily(r"[.#]?[\w-]+")
_NAMING_ATTRIBUTE = compile_lazily(r"""\s(class|id)\s*=\s*("[^"]*+"|'[^']*+'|[^\s"']++)""", re.IGNORECASE)
_MAX_ANCESTORS = 64
_MAX_SELECTORS_PER_NAME = 64


class HiddenElementMatcher:
    """Matches elements against hiding rules whose selectors have only tags, classes, ids and ancestors.

    A rule is ignored if another can show the same element, as for tabs, because a reader can then see its text.
    """

    def __init__(self) -> None:
        self.selectors_by_name: dict[str, list[tuple[str, list[_Compound]]]] = {}
        """The property and the selector of each rule that hides an element, by one name of its last compound."""
        self._sized_names: set[str] = set()
        """One name of the last compound of each rule that sets an absolute font size."""
        self._ancestors: deque[tuple[str, _Compound]] = deque(maxlen=_MAX_ANCESTORS)

    def add_style_elements(self, html: str) -> None:
        """Add the rules of each `style` element of `html`."""
        sheets = [
            f"@media print{{{css}}}" if "print" in attributes.lower() else css
            for attributes, css in _STYLE_ELEMENT.findall(html)
            if css
        ]
        if not (sheets and _HIDING.search(html)):
            return
        hiding_rules, showing_names = [], set[tuple[str, str]]()
        for selector, declarations, is_nested in chain.from_iterable(map(_iter_rules, sheets)):
            compounds = [_parse_compound(part) for part in selector.replace(">", " ").split()]
            for property_name, declaration in declarations.items() if compounds and compounds[-1] else ():
                if _ABSOLUTE_FONT_SIZE.match(declaration):
                    self._sized_names.add(min(compounds[-1]))
                if not _HIDING.search(declaration):
                    showing_names.update((property_name, name) for name in compounds[-1])
                elif not is_nested and _SUPPORTED_SELECTOR.fullmatch(selector):
                    hiding_rules.append((property_name, compounds))
        for property_name, compounds in hiding_rules:
            key = min(compounds[-1])  # An id or a class sorts before a tag.
            if (property_name, key) not in showing_names:
                selectors = self.selectors_by_name.setdefault(key, [])
                selectors += [(property_name, compounds)][: _MAX_SELECTORS_PER_NAME - len(selectors)]

    def enter_element(self, tag: str, attributes: str) -> set[str]:
        """Return the properties that hide the element that starts here. If there are none, record it as an ancestor."""
        names = _list_names(tag, attributes)
        properties = {
            property_name
            for property_name, selector in [*self.selectors_by_name.get(name, ()) for name in names]
            if selector[-1] <= names and self._has_ancestors(selector[:-1])
        }
        if not properties:
            self._ancestors.append((tag, names))
        return properties

    def has_absolute_font_size(self, tag: str, attributes: str) -> bool:
        """Return True if the element that starts here would be visible inside one whose font size is 0."""
        is_sized_by_rule = not self._sized_names.isdisjoint(_list_names(tag, attributes))
        return is_sized_by_rule or bool(_ABSOLUTE_FONT_SIZE.search(attributes))

    def leave_element(self, tag: str) -> None:
        if any(open_tag == tag for open_tag, _ in reversed(self._ancestors)):
            while self._ancestors.pop()[0] != tag:
                pass

    def _has_ancestors(self, compounds: Sequence[_Compound]) -> bool:
        ancestors = iter(self._ancestors)
        required = (compound for compound in compounds if compound not in ({"html"}, {"body"}))  # optional tags
        return all(any(compound <= names for _, names in ancestors) for compound in required)


def _iter_rules(css: str) -> Iterator[tuple[str, dict[str, str], bool]]:
    """Yield each selector of `css`, its visibility declarations by property, and whether the rule is nested.

    A regular expression scans `css`, because tinycss2 is many times as slow, and recurses on nested blocks.
    """
    preludes: list[str] = []
    for text, brace in _BLOCK_BOUNDARY.findall(_COMMENT_OR_STRING.sub(" ", css)):
        if brace == "{":
            preludes.append(text.rpartition(";")[2])
        elif brace and preludes:
            selectors = preludes.pop().split(",")
            if declarations := {item[1].lower(): item[0] for item in _VISIBILITY_PROPERTY.finditer(text)}:
                yield from ((selector, declarations, bool(preludes)) for selector in selectors)


def list_hiding_properties(attributes: str) -> set[str]:
    """Return the properties by which the inline style in `attributes` hides its element."""
    return {match[0].partition(":")[0].strip().lower() for match in _HIDING.finditer(attributes)}


def _list_names(tag: str, attributes: str) -> _Compound:
    values = {key.lower(): value.strip("\"'").split() for key, value in _NAMING_ATTRIBUTE.findall(attributes)}
    return frozenset([tag, *(f".{n}" for n in values.get("class", ())), *(f"#{n}" for n in values.get("id", ()))])


def _parse_compound(text: str) -> _Compound:
    return frozenset(name if name[0] in ".#" else name.lower() for name in _NAME.findall(text))
