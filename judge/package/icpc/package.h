/* An ICPC problem package that is being read: its format, and the settings in its files. */
#pragma once

#include "package/contents.h"
#include "package/imported.h"
#include "workspace/config/format_flags.h"

typedef enum { PACKAGE_LEGACY, PACKAGE_2023, PACKAGE_2025 } PackageFormat;

typedef struct {
    const char *name;
    const Node *root;
} PackageDocument;

typedef struct {
    Contents *files;
    Imported *imported; /* That of the files. */
    Arena arena;
    ARRAY(PackageDocument)
    documents;            /* Those that were read, and those that generators.yaml stands in for. */
    const Node *settings; /* problem.yaml; empty if there is none. */
    PackageFormat format;
    bool scoring, custom_checker;
    bool checker_scores; /* In the legacy format, which says so. */
    bool has_graders;    /* Its results are graded folder by folder, as in the legacy format. */
    Strings cases;       /* Their names. */
    CaseSettings *case_settings;
    Strings solutions; /* Those that are run, as FOLDER/NAME. */
} Package;

bool package_open(Package *package, Contents *files, Error *err);
/* An empty node if there is no such file. */
bool package_read_yaml(Package *package, const char *name, const Node **root, Error *err);
/* The same for one of its contest's files, whose root may be of any kind. */
bool package_read_contest_yaml(Package *package, const char *location, const char *name,
                               const Node **root, Error *err);
/* The value of the first of the keys in the folder's group settings or, if they are `inherited`, in
 * the nearest above; or NULL. */
bool group_setting(Package *package, const char *folder, const char *keys, bool inherited,
                   const Node **value, Error *err);
/* From the last line such as `timelimit = '2.5'` in a file that is no YAML; or NULL. With the key
 * "", any line will do. */
bool package_side_setting(const Package *package, const char *name, const char *key, Text *value,
                          Error *err);
/* Whether any group's settings that were read have one of the keys. */
bool package_has_setting(const Package *package, const char *keys);
/* The cases in and below the group, such as "secret". */
Strings package_cases_below(const Package *package, const char *group);
bool node_has_word(const Node *node, const char *word);
/* For a part whose fault does not keep the problem out. */
void package_leave_unchecked(Package *package, const char *thing, const Error *err);
void package_close(Package *package);
DEFINE_AUTO(Package, package_close)
