/* Reading a submission's files, and choosing the one where it starts. */
#pragma once

#include "run/toolchain/source.h"

/* A file, or a folder that holds one program. */
bool source_load(Source *source, const Language *language, const char *path, Error *err);
/* The same, with other files that the program in `path` uses. */
bool source_load_with(Source *source, const Language *language, const char *path,
                      const Strings *helpers, Error *err);
void source_from_text(Source *source, const Language *language, const char *name, Str text);
/* Chooses the main file, once all files are added. */
void source_settle(Source *source);

/* Gives a lone file its own name back, before other files join it. */
void source_restore_name(Source *source);

/* Settles one that starts in that file, and whose files keep their names. */
void source_start_in(Source *source, size_t index);
