#include "search/debug/wording.h"

#include "search/engine/sanitizer.h"

enum { SHOWN_SUSPECTS = 3, SHOWN_WIDTH = 200 };

/* What a driver includes is compiled with the driver's values. */
static bool is_warning_without_secrets(const Source *source, const Cause *cause)
{
    const SourceFile *file = &source->files.items[cause->file];

    return cause->class == CAUSE_WARNING &&
           (!source->has_driver ||
            (language_owns(source->language, file->name) && !file->is_included));
}

void debugging_describe_causes(const Debugging *result, bool for_judges, Buf *out)
{
    const Source *source = &result->source;

    FOR_EACH (cause, &result->study.causes) {
        bool has_detail =
            *cause->detail && (for_judges || is_warning_without_secrets(source, cause));
        if (cause->line)
            buf_printf(out, "%s:%d: ", source_file_name(source, cause->file), cause->line);
        /* A sanitizer's own words say the kind too. */
        if (!has_detail || strncmp(cause->kind, cause->detail, strcspn(cause->kind, " ")) != 0)
            buf_printf(out, "%s%s", cause->kind, has_detail ? ": " : "");
        buf_printf(out, "%s\n", has_detail ? cause->detail : "");
        /* A driver's line may hold a secret test. */
        if (cause->line && (for_judges || !source->files.items[cause->file].is_teachers))
            buf_printf(
                out, "%5d | %.*s\n", cause->line,
                STR_ARGS(str_head(source_line(source, cause->file, cause->line), SHOWN_WIDTH)));
    }
    for (size_t i = 0; i < MIN(result->suspects.count, SHOWN_SUSPECTS); i++) {
        const Suspect *suspect = &result->suspects.items[i];
        buf_printf(
            out, "%s    %s:%d: %.*s\n", i ? "" : "Lines to suspect, the likeliest first:\n",
            source_file_name(source, suspect->file), suspect->line,
            STR_ARGS(str_head(source_line(source, suspect->file, suspect->line), SHOWN_WIDTH)));
    }
}

void debugging_describe_fix(const Debugging *result, Buf *out)
{
    const Fix *fix = &result->fix;

    if (fix->standing == FIX_NONE)
        return;
    buf_append(out, str("A fix that passes "));
    if (fix->stored)
        buf_printf(out, fix->stored > 1 ? "all %zu stored cases%s" : "the %zu stored case%s",
                   fix->stored, fix->fresh ? " and " : "");
    if (fix->fresh)
        buf_printf(out, "%zu fresh input%s", fix->fresh, fix->fresh == 1 ? "" : "s");
    buf_append(out, str(fix->fresh ? ":\n" : ", and was checked against nothing else:\n"));
    for (ChangedLine change = {0}; fix_next_change(&result->source, fix, &change);)
        buf_printf(out, "@@ %s:%d\n- %.*s\n+ %.*s\n",
                   source_file_name(&result->source, change.file), change.line,
                   STR_ARGS(change.before), STR_ARGS(change.after));
}
