/* Results as JSON. */
#pragma once

#include "base/json.h"
#include "run/sandbox/sandbox.h"
#include "workspace/config/problem.h"

#include <stdio.h>

/* {"format": 1}, with the problem and the sandbox's layers unless those are NULL. */
json_t *report_header_json(const Problem *problem, const Sandbox *sandbox);

/* Takes the value, and writes it to standard output with a newline. */
void json_print(json_t *value);
/* The whole output of a command that has a report for each problem. */
void json_print_problems(const Sandbox *sandbox, bool ok, json_t *reports);
/* The first MiB of a text that may be far larger. */
json_t *json_excerpt(Str text);

/* For a list too long to hold. */
typedef struct {
    FILE *out;
    int depth;
    bool has_items;
} JsonStream;

/* Writes the object with one more key, whose items follow one by one. Both take the value. An item
 * may itself be an opened object. */
void json_open(JsonStream *stream, json_t *object, const char *key);
void json_item(JsonStream *stream, json_t *value);
void json_close(JsonStream *stream);
