"""Conversion of HTML to a PDF that conforms to both PDF/A-3a and PDF/UA-1."""

import io
import logging
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from datetime import UTC, date, datetime, time
from types import ModuleType
from typing import Any, NamedTuple
lazy import ssl

from evidencepack.diagnostics.errors import CannotRun
from evidencepack.fileio.garbage_collection import pause_garbage_collection
lazy from evidencepack.output.page_references import track_page_references
lazy from evidencepack.output.pdf_objects import serialize_objects

_PANGO_HINTS = {
    "darwin": "Run `brew install pango`.",
    "win32": "In MSYS2, run `pacman -S mingw-w64-x86_64-pango`, and point WEASYPRINT_DLL_DIRECTORIES at its `bin`.",
}
_LINUX_PANGO_HINT = "Run `apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`, or `dnf install pango`."

# If a text fits its line but for a last space, WeasyPrint breaks it after its first word. A zero-width space ends it
# instead, and leaves no mark in the PDF.
_SPACE_BEFORE_A_TAG = re.compile(r"(?<=[^\s>])[ \n]+(?=<\w)|(?<=[^\s>])[ \n]+(?=</(?:p|td|th|li)>)")

# PDF/A allows the UA identifier only with a schema that describes it, inside the one RDF block.
_UA_IDENTIFIER = b"""\
<rdf:Description rdf:about="" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/" pdfuaid:part="1"/>
<rdf:Description rdf:about="" xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/"
 xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#" xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#">
<pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource">
<pdfaSchema:schema>PDF/UA identification</pdfaSchema:schema>
<pdfaSchema:namespaceURI>http://www.aiim.org/pdfua/ns/id/</pdfaSchema:namespaceURI>
<pdfaSchema:prefix>pdfuaid</pdfaSchema:prefix>
<pdfaSchema:property><rdf:Seq><rdf:li rdf:parseType="Resource">
<pdfaProperty:name>part</pdfaProperty:name><pdfaProperty:valueType>Integer</pdfaProperty:valueType>
<pdfaProperty:category>internal</pdfaProperty:category>
<pdfaProperty:description>The part of ISO 14289</pdfaProperty:description>
</rdf:li></rdf:Seq></pdfaSchema:property>
</rdf:li></rdf:Bag></pdfaExtension:schemas></rdf:Description>
</rdf:RDF>"""


class MissingPangoError(CannotRun):
    """The library that WeasyPrint lays out text with cannot be loaded."""


class Attachment(NamedTuple):
    name: str
    content: bytes
    description: str
    relationship: str
    """PDF/A's word for what it is to the document: `Source` or `Data`."""


class RenderedPdf(NamedTuple):
    content: bytes
    missing_glyphs: str
    """The characters that no font on this machine has."""


type PdfRenderer = Callable[[str, Sequence[Attachment], date], RenderedPdf]


def render_pdf(html: str, attachments: Sequence[Attachment], document_date: date) -> RenderedPdf:
    """Render `html` with `attachments`. `document_date` replaces the clock, so that the bytes repeat."""
    weasyprint = load_weasyprint()
    timestamp = datetime.combine(document_date, time(), UTC)
    files = [
        weasyprint.Attachment(
            file_obj=io.BytesIO(attachment.content),
            url_fetcher=_create_url_fetcher(),
            name=attachment.name,
            description=attachment.description,
            relationship=attachment.relationship,
            created=timestamp,
            modified=timestamp,
        )
        for attachment in attachments
    ]
    with pause_garbage_collection(), _collect_missing_glyphs() as missing_glyphs, _create_font_config() as font_config:
        document = lay_out_pages(html, font_config)
        metadata = document.metadata.generate_rdf_metadata
        document.metadata.generate_rdf_metadata = lambda *kind: metadata(*kind).replace(b"</rdf:RDF>", _UA_IDENTIFIER)
        content = document.write_pdf(pdf_variant="pdf/a-3a", attachments=files, finisher=serialize_objects)
    return RenderedPdf(content, "".join(sorted(missing_glyphs)))


def lay_out_pages(html: str, font_config: Any = None) -> Any:
    """Return WeasyPrint's document for `html`, which may load only `data:` URLs."""
    weasyprint = load_weasyprint()
    fetcher = _create_url_fetcher()
    head, tag, body = html.partition("<body>")
    html = head + tag + _SPACE_BEFORE_A_TAG.sub(" \u200b", body)
    with track_page_references():
        return weasyprint.HTML(string=html, url_fetcher=fetcher).render(font_config, pdf_variant="pdf/a-3a")


def escape_missing_glyphs(html: str, characters: str) -> str:
    """Replace each of `characters` in `html` with its code point, because a missing glyph invalidates the PDF."""
    return html.translate({ord(character): f"[U+{ord(character):04X}]" for character in characters})


def load_weasyprint() -> ModuleType:
    """Import WeasyPrint. Raise MissingPangoError if Pango cannot be loaded."""
    try:
        with redirect_stdout(io.StringIO()):  # It prints a banner when Pango is absent.
            import weasyprint  # noqa: PLC0415  Its OSError is caught here.
    except OSError as error:
        hint = f"{_PANGO_HINTS.get(sys.platform, _LINUX_PANGO_HINT)} Or build with `--to html`, which does not need it."
        raise MissingPangoError("A PDF needs the Pango library, which could not be loaded.", hint) from error
    module: ModuleType = weasyprint
    return module


def _create_url_fetcher() -> Any:
    """Return a fetcher of `data:` URLs only. It gets an empty SSL context, since a default one loads every CA."""
    return load_weasyprint().urls.URLFetcher(
        allowed_protocols={"data"}, ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )


@contextmanager
def _create_font_config() -> Iterator[Any]:
    """Yield a `FontConfiguration`, and remove its temporary font directory on exit."""
    font_config = load_weasyprint().text.fonts.FontConfiguration()
    try:
        yield font_config
    finally:
        font_config.__del__()  # Its only cleanup method. Reference cycles keep it alive until the process ends.


@contextmanager
def _collect_missing_glyphs() -> Iterator[set[str]]:
    """Yield a set that receives each character for which WeasyPrint logs a missing glyph."""
    characters: set[str] = set()

    def filter_record(record: logging.LogRecord) -> bool:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            characters.add(str(record.args[0]))
            return False
        return True

    logger = logging.getLogger("weasyprint")
    level = logger.level
    logger.setLevel(logging.WARNING)
    logger.addFilter(filter_record)
    try:
        yield characters
    finally:
        logger.removeFilter(filter_record)
        logger.setLevel(level)
