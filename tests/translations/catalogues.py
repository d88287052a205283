"""Reads, updates, compiles and checks a language's catalogue."""

import re
from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.files import DATA
from companion.text import LANGUAGES

TRANSLATED = [language for language in LANGUAGES if language != "en"]
BLANK = re.compile(r"\{[^{}]*\}|%\(\w+\)s|[{}]")


class Catalogue(Catalog):
    """Has only the headers that gettext needs, so no dates or tool versions that would change by themselves."""

    @Catalog.mime_headers.getter
    def mime_headers(self):
        return [
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]


def po_path(language):
    return DATA / "locale" / language / "LC_MESSAGES" / "messages.po"


def read(language):
    path = po_path(language)
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True) if path.exists() else Catalog(language)


def updated(old, english):
    """Exactly the English messages, each with the translation that it had, if its wording is unchanged."""
    new = Catalogue(old.locale, header_comment="# See docs/translating.md.", fuzzy=False)
    # The file's own rule stands, because Babel's default for a language changes between releases.
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for message in english:
        if message.id:
            blank = ("",) * new.num_plurals if message.pluralizable else ""
            entry = new.add(message.id, blank, message.locations, (), message.auto_comments, context=message.context)
            # Babel guesses format flags differently from one release to the next.
            entry.flags.clear()
            known = old.get(message.id, message.context)
            if known and known.pluralizable == message.pluralizable and not known.fuzzy:
                entry.string, entry.user_comments = known.string, known.user_comments
    return new


def as_po(catalogue):
    written = BytesIO()
    write_po(written, catalogue, width=0, include_lineno=False)
    return written.getvalue().rstrip() + b"\n"


def as_mo(catalogue):
    written = BytesIO()
    write_mo(written, catalogue)
    return written.getvalue()


def save(catalogue):
    path = po_path(str(catalogue.locale))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_po(catalogue))
    path.with_suffix(".mo").write_bytes(as_mo(catalogue))


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def untranslated(catalogue):
    return [each.id for each in catalogue if each.id and not all(form.strip() for form in _forms(each.string))]


def _blanks(text, in_template):
    # Templates put every message through %, where a percent sign that is not doubled fails.
    stray = in_template and "%" in BLANK.sub("", text.replace("%%", ""))
    return set(BLANK.findall(text)), stray


def with_wrong_placeholders(catalogue):
    def wrong(message):
        in_template = any(place.startswith("templates/") for place, _ in message.locations)
        wanted = _blanks(_forms(message.id)[-1], in_template)
        return any(_blanks(form, in_template) != wanted for form in _forms(message.string) if form)

    return [message.id for message in catalogue if message.id and wrong(message)]
