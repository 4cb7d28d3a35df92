/* Paths, as names and as what they lead to. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* An absolute name is returned as it is. */
char *path_join(const char *folder, const char *name);
const char *path_name(const char *path);
/* With its dot, or "". */
const char *path_extension(const char *path);
char *path_stem(const char *path);
char *path_parent(const char *path);
/* Absolute and free of links, as far as the path exists. */
char *path_resolve(const char *path);
/* Without "." and "..", going by the names alone. NULL if it is absolute or leads above its start.
 */
char *path_simplify(const char *path);
/* Whether path is the folder or lies below it, going by the names alone. */
bool path_within(const char *path, const char *folder);
/* The part of path below the folder, or all of it if it lies elsewhere. */
const char *path_below(const char *path, const char *folder);
/* How much of their start is folders that both lie in, with the last slash. */
size_t path_shared_folder(const char *a, const char *b);
size_t path_depth(const char *path);
/* Whether a relative path is hidden, or in what archivers, package managers and builds leave. */
bool path_is_litter(const char *path);
/* Litter, or a copy that an editor or its user has left. */
bool path_is_backup(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path);
