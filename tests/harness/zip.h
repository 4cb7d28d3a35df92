/* Zips for tests, with entries that no archiver would write. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name, *text; /* A name that ends in a slash is a folder. */
    const char *link;        /* Makes it a symbolic link to this. */
    const char *file;        /* Takes the contents of this file instead. */
    size_t zeros;            /* Or this many zero bytes. */
} Member;

/* The list ends with a zeroed member. */
void put_zip(const char *path, const Member *members);
#define ZIP(path, ...) put_zip(path, (const Member[]){__VA_ARGS__, {0}})
