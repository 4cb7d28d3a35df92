/* Descriptors, files and folders. */
#pragma once

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"

/* A descriptor that closes itself. The judge keeps 0, 1 and 2 open, so zero means none. */
typedef int Fd;
void fd_close(Fd *fd);
DEFINE_AUTO(Fd, fd_close)
/* Sets errno on failure. */
bool fd_write(int fd, Str bytes);

bool file_read(const char *path, size_t limit, Buf *contents, Error *err);
/* Makes a new file; for folders that nobody else sees yet. */
bool file_create(int folder, const char *name, Str contents, unsigned mode, Error *err);
/* Replaces the file in one step, so that a reader finds the old contents or the new. */
bool file_replace(const char *path, Str contents, Error *err);

/* With its parents. */
bool folder_make(const char *path, Error *err);
/* The names in it, sorted. */
bool folder_list(const char *path, Strings *names, Error *err);
/* The files in and below it, relative and sorted. Hidden ones and linked folders are left out. */
bool folder_walk(const char *path, Strings *names, Error *err);
/* The same. It also says whether it passed a folder, be that empty or linked. */
bool folder_survey(const char *path, Strings *names, bool *has_folders, Error *err);
/* Removes all that is in an open folder, whatever its modes and depth, and follows no link. */
bool folder_empty(int folder, Error *err);
void folder_remove(const char *path);

/* A folder that is removed with all its contents at the end of its scope. */
typedef char *TempFolder;
/* The name is prefix followed by random letters. */
bool temp_folder_make(const char *prefix, TempFolder *folder, Error *err);
/* The same for one that may outlast a killed run. It is locked while `lock` is open, and those of
 * the same prefix that nobody has locked are removed. */
bool temp_folder_claim(const char *prefix, TempFolder *folder, Fd *lock, Error *err);
void temp_folder_remove(TempFolder *folder);
DEFINE_AUTO(TempFolder, temp_folder_remove)
