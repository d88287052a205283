"""Formats the stylesheets and scripts, and holds them and the templates to the Python's line length.

python -m tests.formatting           rewrites them
python -m tests.formatting --check   only says what is wrong
"""

import sys

import cssbeautifier
import jsbeautifier

from companion.files import STATIC, TEMPLATES

LONGEST_LINE = 120
SHARED = {"indent_size": 2, "end_with_newline": True}
STYLES = SHARED | {"selector_separator_newline": False, "space_around_combinator": True}
SCRIPTS = SHARED | {
    "brace_style": "collapse,preserve-inline",
    "keep_array_indentation": True,
    "space_after_anon_function": True,
}
FORMATTERS = {
    ".css": lambda text: cssbeautifier.beautify(text, STYLES),
    ".js": lambda text: jsbeautifier.beautify(text, SCRIPTS),
}


def sources():
    files = [*TEMPLATES.rglob("*"), *STATIC.rglob("*"), *(STATIC.parent / "tests").glob("*/*.js")]
    ours = (path for path in files if path.is_file() and "vendor" not in path.parts)
    return sorted(path for path in ours if path.suffix in FORMATTERS or TEMPLATES in path.parents)


def faults(rewrite):
    for path in sources():
        text = path.read_text(encoding="utf-8")
        tidy = FORMATTERS.get(path.suffix, str)(text)
        if tidy != text and rewrite:
            path.write_text(text := tidy, encoding="utf-8")
        elif tidy != text:
            yield f"{path}: not formatted; run tests/run format"
        for number, line in enumerate(text.splitlines(), 1):
            if len(line) > LONGEST_LINE:
                yield f"{path}:{number}: {len(line)} columns"


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    sys.exit("\n".join(faults(rewrite=not sys.argv[1:])) or 0)
