"""A review record with its files. The record's schema is imported only for a pack that has reviews."""

from pathlib import Path
from typing import Literal, NamedTuple

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.pack.input_file import InputFile
from evidencepack.provenance.review_paths import get_signature_path
lazy from evidencepack.provenance.review_record import Review

type _Review = Review
type Attestation = Literal["key", "attachment", "none"]

_ATTESTATION_LABELS = frozendict(key="attested by key", attachment="attested by attachment", none="not attested")


class FiledReview(NamedTuple):
    record: _Review
    path: Path
    files: tuple[InputFile, ...]
    """The record, then its signature and its snapshot if they exist."""

    @property
    def signed(self) -> bool:
        """Whether a signature file exists. Only `verify` checks it."""
        return any(file.path == get_signature_path(self.path) for file in self.files)

    @property
    def attestation(self) -> Attestation:
        return "key" if self.signed else "attachment" if self.record.attachments else "none"

    @property
    def attestation_label(self) -> str:
        return _ATTESTATION_LABELS[self.attestation]


class LoadedReviews(NamedTuple):
    filed: tuple[FiledReview, ...] = ()
    errors: tuple[InvalidInputError, ...] = ()
    """One for each record that cannot be read."""
