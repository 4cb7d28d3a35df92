/* A YAML file as a tree whose every node knows its place. Aliases and merge keys are resolved. */
#pragma once

#include "base/error.h"
#include "base/text.h"

enum { DOCUMENT_MOST_BYTES = 1 * MIB, DOCUMENT_DEEPEST = 32, DOCUMENT_MOST_NODES = 200000 };

typedef enum { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node {
    NodeKind kind;
    const char *file;
    size_t line, column;
    size_t text_line, text_column; /* Past its quote, or its block's header and indent. */
    char *text;
    ARRAY(const struct Node *) keys, values; /* A list has only values. */
    size_t weight;                           /* Its nodes and text, with aliases written out. */
} Node;

/* The tree lives in the arena. `file` is the name for messages. */
bool document_parse(Str text, const char *file, Arena *arena, const Node **root, Error *err);
/* For the files of tools in which the last of two equal keys counts. Each such key adds a sentence
 * to `repeats`. */
bool document_parse_foreign(Str text, const char *file, Arena *arena, Strings *repeats,
                            const Node **root, Error *err);
/* NULL if the node is no map or lacks the key. */
const Node *node_get(const Node *map, const char *key);
/* FILE:LINE:COLUMN */
char *node_place(const Node *node);

#define node_error(node, err, ...)                \
    (error_record(err, ERROR_USAGE, __VA_ARGS__), \
     error_wrap(err, "%s:%zu:%zu", (node)->file, (node)->line, (node)->column))
