#include "base/observer.h"

static void ignore_progress(const char *activity, size_t done, size_t total)
{
    (void)activity, (void)done, (void)total;
}

static void ignore_text(const char *text)
{
    (void)text;
}

const Observer SILENT_OBSERVER = {ignore_progress, ignore_text, ignore_text};
