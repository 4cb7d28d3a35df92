/* Fills a struct from a YAML mapping, by a table of its keys. */
#pragma once

#include "workspace/config/document.h"

/* Whatever the result points to lives in the arena. */
typedef bool FieldReader(const Node *node, void *target, Arena *arena, Error *err);

typedef struct {
    const char *key;
    FieldReader *read; /* NULL for a key that the caller reads itself. */
    size_t offset;
} Field;

/* The table ends with a zeroed entry. An unknown key is an error; a missing one changes nothing. */
bool fields_read(const Node *map, const Field *table, void *object, Arena *arena, Error *err);

FieldReader field_text;     /* const char * */
FieldReader field_words;    /* Strings, from a list or a single text */
FieldReader field_flag;     /* bool */
FieldReader field_whole;    /* int64_t, not negative */
FieldReader field_number;   /* double, not negative */
FieldReader field_duration; /* int64_t */
FieldReader field_bytes;    /* int64_t */

/* An empty value passes as an empty list or mapping. */
bool node_expect(const Node *node, NodeKind kind, Error *err);
/* Safe as a file's name and on a command line. */
bool name_is_plain(const char *name);
#define PLAIN_NAME_RULE \
    "at most 64 letters, digits, \"-\", \"_\" and \".\", starting with a letter or digit"
