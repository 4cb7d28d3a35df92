/* A problem's samples as JSON: from Competitive Companion, from CPH, or a bare list of tests as
 * editors' plugins save it. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* Each text has line feeds only, and ends in one unless it is empty. */
typedef struct {
    Buf input;
    Buf answer; /* Empty if the file gives none, or several. */
} JsonTest;

typedef struct {
    ARRAY(JsonTest) tests;
    int64_t time_limit, memory_limit; /* Microseconds and bytes; 0 if they are not given. */
    char *input_file, *output_file;   /* NULL for the standard streams. */
    bool has_input_pattern;           /* Its input is whichever file fits a pattern. */
    bool is_interactive;
    char *checker; /* The path of one that CPH uses; or NULL. */
} SampleJson;

/* `name` is for messages. */
bool sample_json_parse(SampleJson *samples, Str bytes, const char *name, Error *err);
bool sample_json_read(SampleJson *samples, const char *path, Error *err);
/* The file that stands for a folder, or NULL if its cases are files of their own. One that was
 * saved for one of the `programs` comes first. It fails if several could be meant. */
bool sample_json_find(const char *folder, const Strings *programs, Text *path, Error *err);
void sample_json_free(SampleJson *samples);
DEFINE_AUTO(SampleJson, sample_json_free)
