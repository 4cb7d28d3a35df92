/* Archives, through libarchive. No name in an archive is ever used as a path: the contents go into
 * numbered files. */
#pragma once

#include "base/error.h"

typedef struct {
    char *name;     /* Relative, as the archive or folder has it. A folder's ends in a slash. */
    char *location; /* NULL for a folder, and for a file that was unwanted or refused. */
    char *refusal;  /* Or NULL. */
    char *link;     /* Where a link in an archive leads, as it is written; else NULL. */
} Entry;

typedef ARRAY(Entry) Entries;

typedef struct {
    int64_t entries, bytes; /* In all. What is unpacked is taken off both. */
    int64_t file_bytes;
    int64_t litter; /* So many such entries are passed over, and not counted. */
} Allowance;

typedef struct {
    const char *folder; /* For the numbered files. */
    /* How many bytes a file of that name may have; 0 if it is not wanted. May be NULL. */
    int64_t (*wanted)(const char *name, const void *context);
    const void *context;
    size_t made;
} Unpacker;

/* Fails with ERROR_USAGE if the archive as a whole is damaged or past the allowance. */
bool archive_unpack(Unpacker *unpacker, const char *path, Allowance *allowance, Entries *entries,
                    Error *err);
/* The same list for a folder. A link that leaves it is refused. */
bool folder_entries(const char *folder, Entries *entries, Error *err);
/* The same, but a link may lead to whatever is not hidden in a folder above. */
bool folder_entries_within(const char *folder, const char *boundary, Entries *entries, Error *err);
void entries_sort(Entries *entries);
/* In a sorted list. NULL if it is not there. */
const Entry *entries_find(const Entries *entries, const char *name);
void entries_free(Entries *entries);
DEFINE_AUTO(Entries, entries_free)
bool is_zip_name(const char *name);
/* The length of an ending such as .zip or .tar.gz, if it is of a format that can be unpacked; else
 * 0. */
size_t archive_extension(const char *name);

/* The folder's files, at the root of a new zip. */
bool archive_pack(const char *folder, const char *path, Error *err);
