#include "run/toolchain/surroundings.h"

#include "base/paths.h"
#include "run/toolchain/own_headers.h"
#include "run/toolchain/own_modules.h"

#include <glob.h>
#include <sys/stat.h>

/* GCC's and Clang's. They are given as options, since a compiler sees none of the environment. */
static const struct {
    const char *variable, *option;
    bool is_for_c, is_for_cpp;
} VARIABLES[] = {
    {"CPATH", "-I", true, true},
    {"C_INCLUDE_PATH", "-isystem", true, false},
    {"CPLUS_INCLUDE_PATH", "-isystem", false, true},
    {"LIBRARY_PATH", "-L", true, true},
};

static bool add_environment(OwnSetup *paths, const Language *language, Error *err)
{
    bool is_cpp = language_is_cpp(language);

    for (size_t i = 0; i < COUNT(VARIABLES); i++) {
        AUTO(Strings) folders = environment_folders(VARIABLES[i].variable);
        FOR_EACH (folder, &folders)
            if ((is_cpp ? VARIABLES[i].is_for_cpp : VARIABLES[i].is_for_c) &&
                !own_setup_add_flags(paths, STRINGS((char *)VARIABLES[i].option, *folder), err))
                return false;
    }
    return true;
}

/* A shared library is needed when the program runs too. */
static void add_libraries(Source *source, const OwnSetup *paths, const char *folder)
{
    Surroundings *around = &source->surroundings;
    AUTO(Text) pattern = path_join(folder, "lib*.[as]*");
    bool is_shown = own_setup_may_show(paths, folder);
    glob_t found = {0};

    strings_add_all(&around->flags, STRINGS("-Xlinker", "-rpath", "-Xlinker", (char *)folder));
    if (is_shown)
        strings_add(&around->run_paths, folder);
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && (is_shown || around->access == ACCESS_OWN); i++) {
        struct stat status = {0};
        stat(found.gl_pathv[i], &status);
        AUTO(Text) version = text_format("%lld %lld.%ld", (long long)status.st_size,
                                         (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
        surroundings_stamp(around, found.gl_pathv[i], str(version));
        strings_add(&around->run_paths, found.gl_pathv[i]);
        if (around->access == ACCESS_OWN) /* It may be a link. */
            PUSH(&around->run_paths, path_resolve(found.gl_pathv[i]));
    }
    globfree(&found);
}

static bool surround_compiled(Source *source, const OwnSetup *own, const char *folder, Error *err)
{
    Surroundings *around = &source->surroundings;
    AUTO(OwnSetup) paths = {.hidden = own->hidden};

    source_add_flags(source, &own->flags);
    if (around->access == ACCESS_NONE)
        return true;
    if (!own_setup_add_flags(&paths, &own->path_flags, err) ||
        (around->access == ACCESS_OWN && !add_environment(&paths, source->language, err)))
        return false;
    strings_add_all(&around->flags, &paths.path_flags);
    FOR_EACH (libraries, &paths.library_folders)
        add_libraries(source, &paths, *libraries);
    strings_add_all(&around->compile_paths, &around->run_paths);
    source_add_own_headers(source, &paths, folder);
    return true;
}

bool source_surround(Source *source, const OwnSetup *own, Access access, const char *folder,
                     Error *err)
{
    AUTO(Text) real = path_resolve(folder);

    source->surroundings.access = access;
    if (source->refusal)
        return true;
    if (language_can(source->language, ABILITY_GCC_OPTIONS))
        return surround_compiled(source, own, real, err);
    return access != ACCESS_OWN || !source->language->module_folders.count ||
           source_add_own_modules(source, own, real, err);
}
