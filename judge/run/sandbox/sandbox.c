#include "run/sandbox/sandbox.h"

bool sandbox_isolates_files(const Sandbox *sandbox)
{
    /* Landlock alone would leave the modes and times of the user's files open to change. */
    return sandbox->namespaces || (sandbox->landlock && sandbox->seccomp);
}

Strings sandbox_layers(const Sandbox *sandbox)
{
    Strings layers = {0};

    if (sandbox->landlock)
        strings_add(&layers, "landlock");
    if (sandbox->seccomp)
        strings_add(&layers, "seccomp");
    if (sandbox->namespaces)
        strings_add(&layers, "namespaces");
    return layers;
}

bool sandbox_shows(const Sandbox *sandbox, const char *path)
{
    FOR_EACH (readable, &sandbox->system)
        if (path_within(path, *readable))
            return true;
    return false;
}

void sandbox_close(Sandbox *sandbox)
{
    strings_free(&sandbox->system);
    strings_free(&sandbox->hidden);
    text_free(&sandbox->folder);
    fd_close(&sandbox->launcher);
    for (size_t i = 0; i < COUNT(sandbox->filters); i++)
        buf_free(&sandbox->filters[i]);
}
