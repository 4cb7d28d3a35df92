/* An ICPC problem package that is being read: its files, and the settings in them. */
#pragma once

#include "archive/archive.h"
#include "package/imported.h"

typedef enum { PACKAGE_LEGACY, PACKAGE_2023, PACKAGE_2025 } PackageFormat;

typedef struct {
    const char *path;
    Arena arena;
    Entries entries;      /* Files only, sorted, and named from the package's root. */
    const Node *settings; /* problem.yaml; empty if there is none. */
    PackageFormat format;
    bool scoring, custom_checker;
    Imported *imported; /* What is made of it. */
} Package;

/* Set `imported` before. `scratch` is where a zip is unpacked. */
bool package_open(Package *package, const char *path, const char *scratch, Error *err);
const Entry *package_find(const Package *package, const char *name);
/* The names of the files and folders directly inside the folder; "" is the root. */
Strings package_list(const Package *package, const char *folder);
/* An empty node if there is no such file. */
bool package_read_yaml(Package *package, const char *name, const Node **root, Error *err);
/* The value of the first of the keys in the folder's group settings or, if they are `inherited`, in
 * the nearest above; or NULL. */
bool group_setting(Package *package, const char *folder, const char *keys, bool inherited,
                   const Node **value, Error *err);
/* Imports a file, or a folder with all that is in it, as KIND/NAME/to. */
void package_take(const Package *package, const char *from, const char *kind, const char *to);
/* A list's items, or a text's words. */
Strings node_words(const Node *node);
void package_close(Package *package);
DEFINE_AUTO(Package, package_close)
