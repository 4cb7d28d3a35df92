#include "search/debug/wording.h"

#include "run/syntax/parse.h"
#include "search/engine/sanitizer.h"

enum { SHOWN_SUSPECTS = 3, SHOWN_WIDTH = 200, SHOWN_DETAIL_LINES = 4 };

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
    if (!result->suspects.count && for_judges)
        buf_append(out, str("There is no evidence against any line.\n"));
    for (size_t i = 0; i < MIN(result->suspects.count, SHOWN_SUSPECTS); i++) {
        const Suspect *suspect = &result->suspects.items[i];
        buf_printf(
            out, "%s    %s:%d: %.*s\n", i ? "" : "Lines to suspect, the likeliest first:\n",
            source_file_name(source, suspect->file), suspect->line,
            STR_ARGS(str_head(source_line(source, suspect->file, suspect->line), SHOWN_WIDTH)));
    }
}

Str change_as_shown(const Source *source, Str text)
{
    return dialect_of(source->language) == DIALECT_PYTHON ? text : str_trim(text);
}

static void add_diff_line(const Source *source, char sign, Str line, Buf *out)
{
    line = change_as_shown(source, line);
    buf_printf(out, "%c%s%.*s\n", sign, line.length ? " " : "", STR_ARGS(line));
}

static bool keeps_its_line(const ChangedLine *change)
{
    for (Str rest = change->after, line; changes_take_line(&rest, &line);)
        if (str_equal(line, change->before))
            return true;
    return false;
}

/* Added lines wait in `added` until the removed ones next to them are out. */
static void add_change(const Source *source, const ChangedLine *change, Buf *added, Buf *out)
{
    bool awaits_own_line = keeps_its_line(change);

    if (!awaits_own_line)
        add_diff_line(source, '-', change->before, out);
    for (Str rest = change->after, line; changes_take_line(&rest, &line);) {
        if (!awaits_own_line || !str_equal(line, change->before)) {
            add_diff_line(source, '+', line, added);
            continue;
        }
        buf_append(out, buf_view(added));
        buf_resize(added, 0);
        add_diff_line(source, ' ', line, out);
        awaits_own_line = false;
    }
}

static bool is_next_line(const ChangedLine *earlier, const ChangedLine *later)
{
    return earlier->file == later->file && earlier->line + 1 == later->line;
}

static void add_diff(const Source *source, const Source *mended, Buf *out)
{
    AUTO(Changes) changes = changes_between(source, mended);

    for (size_t i = 0; i < changes.count;) {
        AUTO(Buf) added = {0};
        buf_printf(out, "@@ %s:%d\n", source_file_name(source, changes.items[i].file),
                   changes.items[i].line);
        do
            add_change(source, &changes.items[i++], &added, out);
        while (i < changes.count && is_next_line(&changes.items[i - 1], &changes.items[i]));
        buf_append(out, buf_view(&added));
    }
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void add_passed(const Fix *fix, Buf *out)
{
    if (fix->stored || fix->fresh)
        buf_append(out, str(" that passes "));
    if (fix->stored)
        buf_printf(out, "%s %zu stored case%s", fix->stored > 1 ? "all" : "the", fix->stored,
                   plural(fix->stored));
    if (fix->held_back)
        buf_printf(out, " (%zu held back from the search)", fix->held_back);
    if (fix->fresh)
        buf_printf(out, "%s%zu fresh input%s", fix->stored ? " and " : "", fix->fresh,
                   plural(fix->fresh));
}

void debugging_describe_fix(const Debugging *result, Buf *out)
{
    const Fix *fix = &result->fix;
    bool is_guess = fix->standing == FIX_GUESSED;

    if (fix->standing == FIX_NONE)
        return;
    buf_append(out, str(is_guess ? "A guess" : "A fix"));
    add_passed(fix, out);
    buf_append(out, str(":\n"));
    add_diff(&result->source, &fix->source, out);
    if (fix->mistake)
        buf_printf(out, "The %smistake: %s.\n", is_guess ? "possible " : "", fix->mistake);
    if (!is_guess && fix->unanswered_at_limits && !fix->answered_at_limits)
        buf_append(out, str("At the limits its answers were not checked, since the reference is "
                            "too slow there.\n"));
    if (is_guess)
        buf_printf(out, "It is only a guess: %s.\n",
                   *fix->doubt ? fix->doubt : "it only fits what it was found with");
}

static void add_detail(const NoFix *no_fix, Buf *out)
{
    Str rest = str_trim(str(no_fix->detail)), line;

    for (int i = 0; i < SHOWN_DETAIL_LINES && changes_take_line(&rest, &line); i++)
        buf_printf(out, "    %.*s\n", STR_ARGS(line));
}

static void add_time_out(const NoFix *no_fix, Buf *out)
{
    size_t all = no_fix->tried + no_fix->untried;

    buf_append(out, str("No fix found: time ran out "));
    if (no_fix->untried)
        buf_printf(out, "after %zu of %zu edit%s", no_fix->tried, all, plural(all));
    else if (all)
        buf_printf(out, "after %zu edit%s", all, plural(all));
    else
        buf_append(out, str("before any edit was tried"));
    buf_append(out, str(". --time gives it longer.\n"));
}

static void add_vain_search(const NoFix *no_fix, Buf *out)
{
    if (no_fix->tried)
        buf_printf(out, "No fix found among %zu edit%s", no_fix->tried, plural(no_fix->tried));
    else
        buf_append(out, str("No fix found: there was no edit to try"));
}

void debugging_describe_no_fix(const Debugging *result, Buf *out)
{
    const NoFix *no_fix = &result->no_fix;

    if (result->fix.standing != FIX_NONE)
        return;
    switch (no_fix->reason) {
    case NO_FIX_WANTED:
        return;
    case NO_FIX_SOUGHT:
        buf_append(out, str("No fix was looked for:\n"));
        break;
    case NO_FIX_NOT_PARSED:
        if (no_fix->tried)
            add_vain_search(no_fix, out);
        buf_append(out, str(no_fix->tried ? ", but the parser could not read part of the program:\n"
                                          : "No fix found: the program could not be parsed:\n"));
        break;
    case NO_FIX_NOT_BUILT:
        buf_append(out, str("No fix found: the edits did not build:\n"));
        break;
    case NO_FIX_OUT_OF_TIME:
        add_time_out(no_fix, out);
        break;
    case NO_FIX_FOUND:
        add_vain_search(no_fix, out);
        buf_append(out, str(".\n"));
        break;
    }
    add_detail(no_fix, out);
}
