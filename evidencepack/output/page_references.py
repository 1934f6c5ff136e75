"""Page references that need one more layout of a page, where WeasyPrint 71 needs seven.

WeasyPrint does not update `target-counter()` when its target moves. It treats the reference as changed in every
pass instead, so each page that has one is laid out until the limit of eight passes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from weasyprint import document
from weasyprint.css.targets import TargetCollector


class _TargetCollector(TargetCollector):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._boxes_by_target: defaultdict[Any, set[Any]] = defaultdict(set)

    def lookup_target(self, anchor_token: Any, box: Any, css_token: str, parse_again: Callable[[Any], None]) -> Any:
        """Return the target that `anchor_token` names, and record that `box` refers to it."""
        target = super().lookup_target(anchor_token, box, css_token, parse_again)
        self._boxes_by_target[target].add(box)
        return target

    def collect_missing_counters(
        self,
        box: Any,
        css_token: str,
        parse_again: Callable[[Any], None],
        missing_counters: list[str],
        missing_target_counters: dict[str, list[str]],
    ) -> None:
        """Register the counters that `box` needs, once, so that the page that it is on stays known."""
        if any(missing_counters is names for names in missing_target_counters.values()):
            missing_counters = []  # WeasyPrint passes the counters of the target as those of `box`.
        if (box, css_token) not in self.counters:
            super().collect_missing_counters(box, css_token, parse_again, missing_counters, missing_target_counters)

    def cache_target_page_counters(
        self, anchor: str, counter_values: dict[str, list[int]], page_index: int, page_makers: list[Any]
    ) -> None:
        """Record that `anchor` is on page `page_index`. If it has moved, update the references to it."""
        target = self.targets.get(anchor)
        has_moved = target and target.page_maker_index != page_index
        super().cache_target_page_counters(anchor, counter_values, page_index, page_makers)
        for box in self._boxes_by_target[target] if has_moved else ():
            if reference := self.counters.get((box, "content")):
                reference.parse_again(counter_values)
                if reference.page_maker_index is None or reference.page_maker_index >= len(page_makers):
                    reference.pending = True  # It may be further down the page that was just laid out.
                else:
                    page_makers[reference.page_maker_index].content_changed = True


@contextmanager
def track_page_references() -> Iterator[None]:
    """Make WeasyPrint lay out a page again only if a target of its references has moved."""
    document.TargetCollector = _TargetCollector
    try:
        yield
    finally:
        document.TargetCollector = TargetCollector
