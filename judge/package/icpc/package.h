/* ICPC problem packages, in and out. */
#pragma once

#include "archive/archive.h"
#include "verify/verify.h"
#include "workspace/draft.h"

typedef enum { PACKAGE_LEGACY, PACKAGE_2023, PACKAGE_2025 } PackageFormat;

typedef struct {
    const char *path;
    Arena arena;
    Entries entries;      /* Files only, sorted, and named from the package's root. */
    const Node *settings; /* problem.yaml; empty if there is none. */
    PackageFormat format;
    bool interactive, scoring, custom_checker;
    Strings left_out; /* What gauntlet cannot use, each in a sentence. */
} Package;

/* package.c. `scratch` is where a zip is unpacked. */
bool package_open(Package *package, const char *path, const char *scratch, Error *err);
const Entry *package_find(const Package *package, const char *name);
/* The names of the files and folders directly inside the folder; "" is the root. */
Strings package_list(const Package *package, const char *folder);
/* An empty node if there is no such file. */
bool package_read_yaml(Package *package, const char *name, const Node **root, Error *err);
/* Copies a file, or a folder with all that is in it, to KIND/NAME/to in the draft. */
bool package_copy(const Package *package, const char *from, Draft *draft, const char *kind,
                  const char *to, Error *err);
/* A list's items, or a text's words. */
Strings node_words(const Node *node);
void package_close(Package *package);
DEFINE_AUTO(Package, package_close)
#define LEAVE_OUT(package, ...) PUSH(&(package)->left_out, text_format(__VA_ARGS__))

/* The steps of an import. Each adds files and settings to the draft. */
bool import_cases(Package *package, Draft *draft, Error *err); /* import_cases.c */
bool import_groups(Package *package, Draft *draft, const Strings *cases,
                   Error *err); /* import_groups.c */
bool import_programs(Package *package, Draft *draft, const Languages *languages,
                     Error *err);                      /* import_programs.c */
bool import_name_unused(Package *package, Error *err); /* import_unused.c */
/* import_cases.c. The shortest patterns for the chosen ones of all cases, as a YAML list. */
void add_case_patterns(Buf *out, const Strings *all, const Strings *chosen);
/* The value of the first of the keys in the nearest group settings at or above the folder; or NULL.
 */
bool group_setting(Package *package, const char *folder, const char *keys, bool inherited,
                   const Node **value, Error *err);

/* import.c. `host` is that of the workspace, for its sandbox and languages. */
bool package_import(Package *package, Draft *draft, const Host *host, Error *err);

typedef struct {
    Roles *roles;
    bool legacy;
    Verification verified;
    TempFolder folder; /* The package so far. */
    Strings left_out;
} Export;

/* export.c. The path names a zip or a new folder. */
bool package_export(Export *export, const char *path, Error *err);
bool export_put(Export *export, const char *name, Str contents, Error *err);
void export_close(Export *export);
DEFINE_AUTO(Export, export_close)
/* export_data.c */
bool export_data(Export *export, Error *err);
void export_add_legacy_flags(const Export *export, Buf *settings);
/* With only the characters that the format allows. */
char *package_file_name(const char *name);
/* export_programs.c. The validators and the checker, made to build with a compiler alone. */
bool export_programs(Export *export, Error *err);
/* Marks a build script that does only what gauntlet would do by itself. */
#define PLAIN_BUILD_MARK "# Compiles the sources in this folder, and nothing more."
/* latex.c. Enough of Markdown for a statement. */
void markdown_to_latex(Str markdown, Buf *latex);
void latex_escape(Str text, Buf *latex);
