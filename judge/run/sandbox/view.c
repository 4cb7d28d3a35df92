#include "run/sandbox/view.h"

const char *const VIEW_DEVICES[4] = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};

void view_add(View *view, const Sandbox *sandbox, const char *path)
{
    bool holds_hidden = false;

    FOR_EACH (readable, &view->readable)
        if (path_within(path, *readable))
            return;
    FOR_EACH (hidden, &sandbox->hidden) {
        if (!strcmp(*hidden, path))
            return;
        holds_hidden |= path_within(*hidden, path);
    }
    if (!holds_hidden) {
        if (path_exists(path))
            strings_add(&view->readable, path);
        return;
    }
    /* A workspace under /usr/share, say. Rules can only allow, so allow all of its neighbours. */
    AUTO(Strings) names = {0};
    Error unreadable;
    folder_list(path, &names, &unreadable);
    FOR_EACH (name, &names) {
        AUTO(Text) child = path_join(path, *name);
        view_add(view, sandbox, child);
    }
}

void view_free(View *view)
{
    strings_free(&view->readable);
}
