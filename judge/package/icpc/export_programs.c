/* An exported program is a folder that any compiler builds with no flags. A kit program takes the
 * kit's sources along, and one that follows testlib's convention gets an adapter. */
#include "package/icpc/export_programs.h"

#include "base/assets.h"
#include "package/icpc/export_description.h"
#include "package/icpc/import_programs.h"
#include "run/problem/checker.h"
#include "run/toolchain/scan.h"

static const char ACCEPT_ALL[] =
    "/* The problem has no validator. */\nint main(void)\n{\n    return 42;\n}\n";

typedef struct {
    Export *export;
    const char *folder;
    const ProgramSpec *spec;
} Bundle;

/* Headers that come along are included by their bare names. */
static bool put_source(const Bundle *program, const char *name, const char *before, Str text,
                       const char *after, Error *err)
{
    AUTO(Text) path = path_join(program->folder, name);
    AUTO(Strings) headers = {0};
    AUTO(Buf) changed = {0};

    strings_add(&headers, "kit.h");
    strings_add(&headers, "testlib.h");
    FOR_EACH (file, &program->spec->portable)
        strings_add(&headers, path_name(*file));
    buf_append(&changed, str(before));
    for (Str line; str_split(&text, '\n', &line);) {
        AUTO(Text) included = source_included_name(line);
        if (included && strings_contain(&headers, path_name(included)))
            buf_printf(&changed, "#include \"%s\"\n", path_name(included));
        else
            buf_printf(&changed, "%.*s\n", STR_ARGS(line));
    }
    buf_append(&changed, str(after));
    return export_put(program->export, path, buf_view(&changed), err);
}

static bool put_kit(const Bundle *program, const char *role, Error *err)
{
    AUTO(Text) settings =
        text_format("#define _GNU_SOURCE 1\n#define KIT_PACKAGE_ROLE \"%s\"\n", role);

    for (const Asset *entry = ASSETS; entry->name; entry++) {
        Str name = str(entry->name);
        if (!str_take_prefix(&name, "kit/"))
            continue;
        bool is_code = text_ends_with(entry->name, ".c");
        AUTO(Text) file = text_format("%s%s", is_code ? "kit_" : "", name.data);
        if (!put_source(program, file, is_code ? settings : "", asset_contents(entry), "", err))
            return false;
    }
    return put_source(program, "kit.h", "", asset("kit.h"), "", err);
}

/* DOMjudge builds only one file of a folder unless there is a script. */
static bool put_build_script(const Bundle *program, const Source *source, Error *err)
{
    bool is_c = !strcmp(source->language->name, "c");
    AUTO(Text) name = path_join(program->folder, "build");
    AUTO(Text) script =
        text_format("#!/bin/sh\n" PLAIN_BUILD_MARK "\n%s -O2 -static -o run ./*%s -lm\n",
                    is_c ? "gcc" : "g++", path_extension(source->files.items[source->main].name));

    return export_put(program->export, name, str(script), err);
}

static char *testlib_adapter(const Problem *problem, Role role)
{
    return text_format("\n#define ADAPTER_IS_CHECKER %d\n#define ADAPTER_OUTPUT \"%s\"\n"
                       "#define ADAPTER_FULL_POINTS %.17g\n%.*s",
                       role == ROLE_CHECKER, problem->kind->converses ? "/dev/null" : "/dev/stdin",
                       problem->programs[ROLE_CHECKER].full_points,
                       STR_ARGS(asset("testlib_adapter.c")));
}

bool export_study_checker(Export *export, Error *err)
{
    const Problem *problem = export->roles->problem;
    RoleProgram *checker;

    if (!problem_has(problem, ROLE_CHECKER))
        return true;
    if (!roles_program(export->roles, ROLE_CHECKER, 0, &checker, err))
        return false;
    if (!(export->adapts_checker = role_program_is_testlib(checker)))
        return true;
    export->has_part_marks = checker->spec->full_points > 0;
    FOR_EACH (file, &checker->source.files)
        export->has_part_marks |= strcmp(path_name(file->name), "testlib.h") != 0 &&
                                  text_matches(buf_text(&file->text), TESTLIB_PART_MARKS);
    return !problem->passes ||
           error_usage(err,
                       "%s: a testlib checker has no way to ask a package's judge for another pass",
                       checker->spec->place);
}

static bool export_program(Export *export, Role role, size_t number, const char *folder, Error *err)
{
    Roles *roles = export->roles;
    const Bundle program = {export, folder, problem_program(roles->problem, role, number)};
    const ProgramSpec *spec = program.spec;
    size_t units = 0;
    RoleProgram *built;

    if (!roles_program(roles, role, number, &built, err))
        return false;
    const Source *source = &built->source;
    bool is_c = !strcmp(source->language->name, "c"),
         is_native = is_c || !strcmp(source->language->name, "cpp");
    AUTO(Text) lone_file = text_format("%s%s", folder, source->language->extensions.items[0]);
    if (source->language->validates_only)
        return export_put(export, lone_file, buf_view(&source->files.items[0].text), err);
    if (spec->libraries.count && !spec->portable.count)
        return error_usage(err,
                           "%s: the %s needs the library %s, which a package cannot have; list "
                           "headers that stand in for it under `portable`",
                           spec->place, ROLE_NAMES[role], spec->libraries.items[0]);
    if (role_program_convention(built) == CONVENTION_PLAIN)
        return error_usage(err,
                           "%s: a %s with `convention: plain` cannot be exported; have it exit "
                           "with 42 or 43, as `convention: icpc` says",
                           spec->place, ROLE_NAMES[role]);
    if ((source->kit && !is_c) || (role_program_is_testlib(built) && !is_native))
        return error_usage(err,
                           "%s: a %s in %s can be exported only if it follows the ICPC convention",
                           spec->place, ROLE_NAMES[role], source->language->title);
    AUTO(Text) adapter =
        role_program_is_testlib(built) ? testlib_adapter(roles->problem, role) : text_copy("");
    for (size_t i = 0; i < source->files.count; i++) {
        const SourceFile *file = &source->files.items[i];
        units += language_owns(source->language, file->name) && !file->is_included;
        if (!put_source(&program, file->name, "", buf_view(&file->text),
                        i == source->main ? adapter : "", err))
            return false;
    }
    FOR_EACH (file, &spec->portable) {
        AUTO(Text) path = path_join(roles->host->config->folder, *file);
        AUTO(Buf) text = {0};
        if (!file_read(path, SOURCE_MOST_BYTES, &text, err) ||
            !put_source(&program, path_name(path), "", buf_view(&text), "", err))
            return false;
    }
    return (!source->kit || put_kit(&program, role == ROLE_CHECKER ? "check" : "validate", err)) &&
           (role != ROLE_CHECKER || !is_native || (units == 1 && !source->kit) ||
            put_build_script(&program, source, err));
}

char *exported_validator_name(size_t number)
{
    return number ? text_format("validator%zu", number + 1) : text_copy("validator");
}

static bool export_included(Export *export, Error *err)
{
    const ProgramRules *rules = &export->roles->problem->rules;
    AUTO(Text) folder = rules->include ? path_join(rules->workspace, rules->include) : NULL;
    AUTO(Strings) names = {0};

    if (folder && !folder_walk(folder, &names, err))
        return false;
    FOR_EACH (name, &names) {
        AUTO(Text) from = path_join(folder, *name);
        AUTO(Text) to = path_within(*name, "python")
                            ? path_join("include/python3", path_below(*name, "python"))
                            : path_join("include", *name);
        if (export->legacy && path_within(*name, "default"))
            return error_usage(
                err, "%s: the legacy format includes files only for single languages", from);
        if (!export_copy(export, to, from, err))
            return false;
    }
    return true;
}

bool export_programs(Export *export, Error *err)
{
    Roles *roles = export->roles;

    if (!problem_validates(roles->problem)) {
        strings_add(&export->left_out, "the problem has no validator that runs here, so the "
                                       "package gets one that accepts every input");
        if (!export_put(export, "input_validators/anything.c", str(ACCEPT_ALL), err))
            return false;
    }
    if (roles->problem->described &&
        !export_description(export, "input_validators/description", err))
        return false;
    for (size_t i = 0; problem_program(roles->problem, ROLE_VALIDATOR, i); i++) {
        AUTO(Text) name = exported_validator_name(i);
        AUTO(Text) folder = path_join("input_validators", name);
        if (!export_program(export, ROLE_VALIDATOR, i, folder, err))
            return false;
    }
    if (!export_included(export, err))
        return false;
    return !problem_has(roles->problem, ROLE_CHECKER) ||
           export_program(export, ROLE_CHECKER, 0,
                          export->legacy ? "output_validators/checker" : "output_validator", err);
}
