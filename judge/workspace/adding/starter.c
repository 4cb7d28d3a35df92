#include "workspace/adding/starter.h"

#include "base/assets.h"

static void take_settings(Draft *draft, Str config)
{
    AUTO(Text) renamed = text_format("/%s", draft->name);
    AUTO(Text) text = str_copy(config);
    AUTO(Text) changed = text_replace(text, "/starter", renamed);

    for (Str rest = str(changed), line; str_split(&rest, '\n', &line);)
        if (str_take_prefix(&line, "    "))
            buf_printf(&draft->settings, "%.*s\n", STR_ARGS(line));
}

bool draft_fill_starter(Draft *draft, Error *err)
{
    AUTO(Blob) contents = {0};

    take_settings(draft, asset("starter/config.yaml"));
    for (const Asset *entry = ASSETS; entry->name; entry++) {
        Str path = str(entry->name), first;
        if (!str_take_prefix(&path, "starter/") || !str_split(&path, '/', &first) ||
            !str_take_prefix(&path, "starter/"))
            continue;
        AUTO(Text) kind = str_copy(first);
        blob_set(&contents, asset_contents(entry));
        if (!draft_put(draft, kind, path.data, &contents, err))
            return false;
    }
    return true;
}
