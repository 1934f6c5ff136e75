"""The result of `verify`: what it established, and what it did not."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from evidencepack.diagnostics.findings import Report
from evidencepack.diagnostics.text_formatting import format_list
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.manifest import Manifest
from evidencepack.provenance.review_record import Review, serialize_review
from evidencepack.provenance.signatures import Signature, serialize_signature
from evidencepack.verification.rules import changed_result


class ReviewStatus(NamedTuple):
    review: FiledReview
    stale: bool
    """Whether it is of another pack digest."""
    on_this_build: bool
    """False for another build of the same inputs, such as one from a later commit."""
    signatures: tuple[Signature, ...]

    @property
    def record(self) -> Review:
        return self.review.record


@dataclass(frozen=True, kw_only=True)
class VerifyReport(Report):
    manifest: Manifest
    manifest_digest: str
    against_pack: bool
    is_reproduced: bool
    """Whether every output was reproduced from the pack, byte for byte."""
    signatures: tuple[Signature, ...]
    reviews: tuple[ReviewStatus, ...]

    @property
    def pack_id(self) -> str:
        return self.manifest.pack.id

    @property
    def pack_digest(self) -> str:
        return self.manifest.pack.digest

    def serialize_extra_fields(self) -> dict[str, object]:
        return {
            "pack_id": self.pack_id,
            "pack_digest": self.pack_digest,
            "signatures": list(map(serialize_signature, self.signatures)),
            "reviews": [
                {
                    **serialize_review(status.record),
                    "stale": status.stale,
                    "on_this_build": status.on_this_build,
                    "attestation": status.review.attestation,
                    "signatures": list(map(serialize_signature, status.signatures)),
                }
                for status in self.reviews
            ],
            "proves": list(self.list_proven_statements()),
            "does_not_prove": list(self.list_unproven_statements()),
        }

    def list_proven_statements(self) -> Iterator[str]:
        """Yield a sentence for each fact that this verification established."""
        if self.errors:
            return
        yield "The directory contains the files that its manifest lists, unaltered, and no other output."
        if signers := self._list_signers():
            yield f"That manifest was signed with the key listed for {format_list(signers)}."
        if self.against_pack:
            has_changes = any(finding.rule == changed_result.RULE.id for finding in self.findings)
            results = "every result recomputes from them" + ", except as the warnings say" * has_changes
            yield f"The pack's files are the inputs of the build, and {results}."
        if self.is_reproduced:
            yield "The document is what those files render to."

    def list_unproven_statements(self) -> Iterator[str]:
        """Yield a sentence for each fact that a reader might wrongly take as established."""
        if not self._list_signers():
            yield "Who made it. Whoever can alter the files can rewrite the manifest too: add `--signers`."
        if not self.against_pack:
            yield "That its results follow from the pack's files, or that the pack is unchanged since: add `--pack`."
        elif not self.is_reproduced:
            yield "That every byte of the document follows from the pack's files."
        signatures = (*self.signatures, *(signature for status in self.reviews for signature in status.signatures))
        if any(signature.valid_as_of for signature in signatures):
            yield "That a stated signing date is true. List a compromised key in `--revoked`, which ignores dates."
        yield "That its git state and its list of changes are true, or that no later review was left out."
        yield "That the cases are real, the statements true, or the model fit for use. A reviewer must judge those."

    def _list_signers(self) -> list[str]:
        return [signature.signer for signature in self.signatures if signature.signer]
