#include "package/icpc/glob.h"

#include <fnmatch.h>

bool glob_matches(const char *pattern, const char *name, int *tries)
{
    const char *close = strchr(pattern, '}'),
               *open = close ? memrchr(pattern, '{', (size_t)(close - pattern)) : NULL;

    if (!open)
        return --*tries >= 0 && fnmatch(pattern, name, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    for (const char *start = open + 1; start <= close && *tries >= 0;
         start += strcspn(start, ",}") + 1) {
        Str choice = str_trim((Str){start, strcspn(start, ",}")});
        AUTO(Text) chosen =
            text_format("%.*s%.*s%s", (int)(open - pattern), pattern, STR_ARGS(choice), close + 1);
        if (glob_matches(chosen, name, tries))
            return true;
    }
    return false;
}
