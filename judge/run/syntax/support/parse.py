"""Prints the listing of a Python program; see listing.h. It runs none of the program.

usage: python3 -I -S parse.py (author|teacher FILE)...
"""

from __future__ import annotations

import ast
import json
import os
import sys
import warnings

# Isolated mode has left this folder out.
sys.path.append(os.path.dirname(os.path.abspath(__file__)))

from parse_nodes import Builder, Node
from parse_scopes import link_declarations, mark_unused
from parse_text import FileText
from parse_types import infer_types, type_listed

# Each operator of a long sum is a level of the tree.
MOST_FRAMES = 20000


def listed(node: Node, text: FileText, indexes: dict[Node, int]) -> dict[str, object]:
    entry: dict[str, object] = {
        "kind": node.kind,
        "file": text.name,
        "line": text.line_at(node.first),
        "bytes": [text.in_file(node.first), text.in_file(node.end)],
        "place": node.place,
        "flags": sorted(node.flags),
    }
    if node.kind == "file":
        entry["bytes"] = [0, text.in_file(node.end)]
    if node.parent:
        entry["parent"] = indexes[node.parent]
    if node.mark:
        entry["mark"] = [text.in_file(at) for at in node.mark]
    if node.name:
        entry["name"] = node.name
    if node.type:
        entry["type"] = type_listed(node.type)
    if node.declaration:
        entry["declaration"] = indexes[node.declaration]
    return entry


def main(arguments: list[str]) -> None:
    modules: list[ast.Module] = []
    files: list[tuple[FileText, Node]] = []

    sys.setrecursionlimit(MOST_FRAMES)
    warnings.simplefilter("ignore")
    for owner, name in zip(arguments[::2], arguments[1::2]):
        text = FileText(name)
        modules.append(text.module)
        if owner == "author":
            files.append((text, Builder(text).file()))
    for _, root in files:
        link_declarations(root)
        infer_types(root)
    mark_unused(modules, [root for _, root in files])
    nodes = [(node, text) for text, root in files for node in root.within()]
    indexes = {node: index for index, (node, _) in enumerate(nodes)}
    print(json.dumps({"nodes": [listed(node, text, indexes) for node, text in nodes]}))


if __name__ == "__main__":
    main(sys.argv[1:])
