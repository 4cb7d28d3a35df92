/* The files of a working folder, held apart from it. */
#pragma once

#include "base/blob.h"
#include "base/memory.h"

enum { MOST_CASE_FILES = 1000 };

typedef struct {
    char *name; /* Relative. A folder's ends in a slash. */
    Blob contents;
    size_t twin; /* The number, from 1, of an earlier name for the same file; else 0. */
    uint64_t device, inode;
} CaseFile;

typedef ARRAY(CaseFile) CaseFiles;

/* All that is in and below the folder, by name. Unless it `follows_links`, it passes over them. */
bool case_files_read(CaseFiles *files, int parent, const char *folder, bool follows_links,
                     Error *err);
/* Adds one file, if that is there and no link is on the way to it. */
void case_files_take(CaseFiles *files, int folder, const char *name);
bool case_files_write(const CaseFiles *files, int folder, Error *err);
const CaseFile *case_files_find(const CaseFiles *files, const char *name);
/* And the folders. */
void case_files_drop_unchanged(CaseFiles *files, const CaseFiles *before);
void case_files_copy(CaseFiles *copy, const CaseFiles *files);
void case_files_free(CaseFiles *files);
DEFINE_AUTO(CaseFiles, case_files_free)

static inline bool case_file_is_folder(const CaseFile *file)
{
    return text_ends_with(file->name, "/");
}
