#include "search/debug/fix.h"

void fix_free(Fix *fix)
{
    source_free(&fix->source);
    *fix = (Fix){0};
}

bool fix_next_change(const Source *original, const Fix *fix, ChangedLine *change)
{
    for (; (size_t)change->file < fix->source.files.count; change->file++, change->line = 0) {
        Str before = buf_view(&original->files.items[change->file].text),
            after = buf_view(&fix->source.files.items[change->file].text);
        for (int line = 1;
             str_split(&before, '\n', &change->before) && str_split(&after, '\n', &change->after);
             line++) {
            if (line <= change->line || str_equal(change->before, change->after))
                continue;
            *change = (ChangedLine){change->file, line, str_trim(change->before),
                                    str_trim(change->after)};
            return true;
        }
    }
    return false;
}
