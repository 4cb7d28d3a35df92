#include "run/toolchain/binutils.h"

#include "run/sandbox/box.h"
#include "run/toolchain/placeholders.h"

#include <sys/mman.h>

bool binutils_run(Host *host, const Language *language, const char *folder, const Strings *words,
                  Blob *output, Error *err)
{
    return binutils_filter(host, language, folder, words, str(""), output, err);
}

bool binutils_filter(Host *host, const Language *language, const char *folder, const Strings *words,
                     Str input, Blob *output, Error *err)
{
    const Toolchain *toolchain = host_toolchain(host, language);
    const Limits *limits = &host->config->compile_limits;
    const char *tool = words->items[0];
    AUTO(BoxPolicy) policy = toolchain_policy(toolchain, &(Placeholders){.folder = folder});
    AUTO(Strings) command = {0};
    AUTO(Box) box = {0};
    AUTO(Fd) given = 0;
    AUTO(Fd) printed = memfd_create("output", MFD_CLOEXEC);
    RunFacts facts;

    PUSH(&command, toolchain_find_helper(toolchain, tool));
    if (!command.items[0])
        return error_judge(err, "there is no %s; install binutils", tool);
    strings_add_all(&command, &(Strings){words->items + 1, words->count - 1, 0});
    strings_add(&policy.readable, folder);
    policy.scratch_limit = MIB;
    return blob_seal(&(Blob){0}, input, &given, err) &&
           box_open(&box, &host->sandbox, &policy, err) &&
           box_start(&box, &command,
                     &(RunLimits){limits->time, limits->time, limits->memory,
                                  .file_size = limits->output},
                     (int[]){given, printed}, 2, err) &&
           box_wait(&box, &facts, err) &&
           (run_exited_with(&facts, 0) ||
            error_judge(err, "%s failed: %.*s", tool, STR_ARGS(run_log(&facts)))) &&
           blob_load_fd(output, printed, "its output", err);
}

bool binutils_read_place(const Source *source, Str text, int *file, int *line)
{
    AUTO(Text) path = str_copy(text);
    char *colon = strrchr(path, ':');

    *line = 0;
    if (!colon || !(is_digit(colon[1]) || colon[1] == '?'))
        return false;
    *colon = '\0';
    for (size_t i = 0; i < source->files.count; i++) {
        const char *name = source->files.items[i].name;
        if (strcmp(path_name(path), path_name(name)) != 0 ||
            (strstr(path, "/include/") && !strstr(name, "include/")))
            continue;
        *file = (int)i;
        *line = (int)strtol(colon + 1, NULL, 10);
    }
    return *line;
}
