"""A Python file's text, and where things are in it. Offsets count bytes of UTF-8, as ast's do."""

from __future__ import annotations

import ast
import bisect
import codecs
import io
import itertools
import re
import tokenize

SPACE = b" \t\f\r\n"
COMMENT_OR_CONTINUATION = re.compile(rb"#[^\r\n]*|\\")


def is_string(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, (str, bytes))
    return type(node).__name__ in ("JoinedStr", "TemplateStr")


class FileText:
    def __init__(self, name: str) -> None:
        with open(name, "rb") as file:
            stored = file.read()
        self.name = name
        self.encoding = tokenize.detect_encoding(io.BytesIO(stored).readline)[0]
        self.skipped = len(codecs.BOM_UTF8) if self.encoding == "utf-8-sig" else 0
        self.is_utf8 = self.encoding.startswith("utf-8")
        self.text = (
            stored[self.skipped :] if self.is_utf8 else stored.decode(self.encoding).encode()
        )
        self.module = ast.parse(self.text if self.is_utf8 else self.text.decode(), name)
        self.line_starts = [0, *itertools.accumulate(map(len, self.text.splitlines(True)))]
        self.code = self.without_comments()

    def span(self, node: ast.AST) -> tuple[int, int]:
        line, column, end_line, end_column = (
            getattr(node, key) for key in ("lineno", "col_offset", "end_lineno", "end_col_offset")
        )
        return self.line_starts[line - 1] + column, self.line_starts[end_line - 1] + end_column

    def without_comments(self) -> bytes:
        """The text with spaces for its comments, and for the backslashes that join its lines."""
        strings = [(len(self.text), len(self.text))]
        waiting: list[ast.AST] = [self.module]
        while waiting:
            node = waiting.pop()
            if is_string(node):
                strings.append(self.span(node))
            else:
                waiting.extend(ast.iter_child_nodes(node))
        pieces, at = [], 0
        for first, end in sorted(strings):
            between = self.text[at:first]
            pieces.append(COMMENT_OR_CONTINUATION.sub(lambda found: b" " * len(found[0]), between))
            pieces.append(self.text[first:end])
            at = end
        return b"".join(pieces)

    def forward(self, at: int) -> int:
        """Where the next token starts."""
        while at < len(self.code) and self.code[at] in SPACE:
            at += 1
        return at

    def backward(self, at: int) -> int:
        """Where the last token ended."""
        while at > 0 and self.code[at - 1] in SPACE:
            at -= 1
        return at

    def trimmed(self, first: int, end: int) -> tuple[int, int]:
        return self.forward(first), self.backward(end)

    def word_from(self, first: int) -> tuple[int, int]:
        end = first
        while end < len(self.code) and self.is_word_letter(end):
            end += 1
        return first, end

    def word_to(self, end: int) -> tuple[int, int]:
        first = end
        while first > 0 and self.is_word_letter(first - 1):
            first -= 1
        return first, end

    def is_word_letter(self, at: int) -> bool:
        letter = chr(self.code[at])
        return letter.isalnum() or letter == "_" or not letter.isascii()

    def line_at(self, at: int) -> int:
        return bisect.bisect_right(self.line_starts, at)

    def in_file(self, at: int) -> int:
        """The offset among the bytes as they are stored."""
        if self.is_utf8:
            return self.skipped + at
        return len(self.text[:at].decode().encode(self.encoding))
