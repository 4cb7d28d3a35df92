#include "cli/replay.h"

#include "base/shell.h"

enum { LARGEST_SPELLED = 300 };

static bool can_be_spelled(const Blob *input)
{
    return input->size <= LARGEST_SPELLED && strcspn(buf_text(&input->head), "\\") == input->size;
}

char *replay_with_input(Invocation *call, const char *before, const Blob *input, const char *after,
                        const char *file)
{
    Error unsaved;

    if (can_be_spelled(input)) {
        AUTO(Text) spelled = text_replace(buf_text(&input->head), "\n", "\\n");
        AUTO(Text) quoted = shell_quote(spelled);
        return text_format("printf %%b %s | %s -%s", quoted, before, after);
    }
    Digest digest = hash_of(blob_view(input));
    AUTO(Text) path = file ? text_copy(file) : cache_entry(&call->host.cache, &digest);
    AUTO(Text) quoted = shell_quote_path(path);
    if (!file && !file_replace(path, blob_view(input), &unsaved))
        return NULL;
    return text_format("%s %s%s", before, quoted, after);
}

char *replay_from_words(Invocation *call, const Strings *words, const Blob *input)
{
    if (!words->count)
        return NULL;
    AUTO(Text) start = repeat_command(call, words->items[0]);
    AUTO(Buf) before = {0};
    AUTO(Buf) after = {0};
    bool takes_input = false;

    buf_set(&before, str(start));
    for (size_t i = 1; i < words->count; i++) {
        AUTO(Text) quoted = shell_quote(words->items[i]);
        if (!strcmp(words->items[i], "-"))
            takes_input = true;
        else
            buf_printf(takes_input ? &after : &before, " %s", quoted);
    }
    if (!takes_input)
        return buf_take(&before);
    return replay_with_input(call, buf_text(&before), input, buf_text(&after), NULL);
}
