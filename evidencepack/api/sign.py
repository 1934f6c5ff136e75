"""`evidencepack.sign`"""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from evidencepack.diagnostics.findings import Report
from evidencepack.fileio.paths import StrPath
from evidencepack.verification.signing import sign_build


@dataclass(frozen=True, kw_only=True)
class SignReport(Report):
    """The signature file that `sign` wrote."""

    written: Path
    key: str
    """The key's fingerprint."""
    pack_digest: str

    def serialize_extra_fields(self) -> dict[str, object]:
        return {"written": [str(self.written)], "key": self.key, "pack_digest": self.pack_digest}


def sign(directory: StrPath, *, key: StrPath, today: date | None = None) -> SignReport:
    """Sign the build in `directory` with the SSH `key`. Raise Refused if it does not verify."""
    path, fingerprint, pack_digest = sign_build(Path(directory), Path(key), today or date.today())
    return SignReport(written=path, key=fingerprint, pack_digest=pack_digest)
