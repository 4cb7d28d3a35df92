/* The packages in a folder or a zip, which may be one package or a whole contest. */
#pragma once

#include "package/contents.h"

typedef struct {
    const char *path, *scratch;
    bool is_zip;
    Entries unpacked;
    Strings roots; /* Each package's folder, from the path. That is "" for the path itself. */
    bool is_one_package;
} Contest;

/* `scratch` is where a zip is unpacked. Fails unless there is a package. */
bool contest_open(Contest *contest, const char *path, const char *scratch, Error *err);
/* The package's name in a workspace. */
char *contest_name(const Contest *contest, size_t index);
/* Set `contents->imported` before. */
bool contest_list(const Contest *contest, size_t index, Contents *contents, Error *err);
void contest_close(Contest *contest);
DEFINE_AUTO(Contest, contest_close)
