#include "search/debug/warning_causes.h"

#include "search/edits/edit.h"
#include "search/switchboard/variant.h"

#define WEIGHT_OF_A_WARNING 0.5
#define WEIGHT_OF_A_DOUBT 0.15 /* It says only what may be. */

typedef struct {
    const char *words;
    unsigned remedies;
} Harm;

static const Harm HARMS[] = {
    {"uninitialized]", EDIT_INITIALISES},
    {"-Woverflow", EDIT_WIDENS},
    {"-Winteger-overflow", EDIT_WIDENS},
    {"-Wconstant-conversion", EDIT_WIDENS},
    {"-Wshift-count-overflow", EDIT_WIDENS},
    {"-Wshift-overflow", EDIT_WIDENS},
    {"-Warray-bounds", EDIT_ENLARGES},
    {"-Waggressive-loop", EDIT_ENLARGES},
    {"-Wformat=", 0},
    {"-Wformat]", 0},
    {"-Wformat-extra-args", 0},
    {"-Wreturn-type", 0},
    {"-Wreturn-local-addr", 0},
    {"-Wempty-body", 0},
    {"-Wmisleading-indentation", 0},
    {"-Wsequence-point", 0},
    {"-Wunused-value", 0},
    {"-Wdiv-by-zero", 0},
    {"-Wint-conversion", 0},
    {"-Wimplicit-fallthrough", 0},
    {"-Wbool-compare", 0},
    {"-Wtautological", 0},
    {"-Wabsolute-value", 0},
    {"-Wmultichar", 0},
    {"-Waddress", 0},
    {"used as truth value", 0},
    {"mathematical meaning", 0},
    {"comparison in operand", 0},
};

/* From "PATH:LINE:COLUMN: SORT: message". */
static bool read_remark(const Source *source, Str line, const char *sort, SourcePlace *place,
                        Str *message)
{
    const char *found = line.length ? memmem(line.data, line.length, sort, strlen(sort)) : NULL;
    Str path, digits;

    if (!found)
        return false;
    *message = str_skip(line, (size_t)(found - line.data) + strlen(sort));
    *place = str_split(&line, ':', &path) && str_split(&line, ':', &digits)
                 ? authors_place(source, path, digits)
                 : (SourcePlace){0};
    return true;
}

/* GCC warns in a macro's definition, and then names the uses that led there, the outermost last. */
static SourcePlace place_of_use(const Source *source, Str following, SourcePlace place)
{
    SourcePlace use;

    for (Str line, message; str_split(&following, '\n', &line) &&
                            !read_remark(source, line, " warning: ", &use, &message);)
        if (read_remark(source, line, " note: ", &use, &message)) {
            if (!str_contains(message, " of macro "))
                break;
            place = str_contains(message, "in expansion") && use.line ? use : place;
        }
    return place;
}

void warning_causes_read(const Source *source, Str log, Buf *reply)
{
    SourcePlace place;

    for (Str line, message; str_split(&log, '\n', &line);) {
        if (!read_remark(source, line, " warning: ", &place, &message))
            continue;
        const Harm *harm = HARMS;
        while (harm < HARMS + COUNT(HARMS) && !str_contains(message, harm->words))
            harm++;
        place = place_of_use(source, log, place);
        if (harm == HARMS + COUNT(HARMS) || !place.line)
            continue;
        Cause cause =
            cause_of(CAUSE_WARNING, place,
                     str_contains(message, "may be used") ? WEIGHT_OF_A_DOUBT : WEIGHT_OF_A_WARNING,
                     "the compiler warns", message);
        cause.remedies = harm->remedies;
        cause_put(reply, cause);
    }
}

static bool warn(void *context, Buf *reply, Error *err)
{
    const Study *study = context;
    AUTO(Variant) variant = {0};

    if (!variant_build(&variant, study->roles->host, study->source,
                       language_is_cpp(study->source->language)
                           ? STRINGS(WARNING_FLAGS, "-c", "-fsyntax-only")
                           : STRINGS(WARNING_FLAGS, "-c"),
                       err))
        return false;
    warning_causes_read(study->source, buf_view(&variant.log), reply);
    return true;
}

Errand warning_causes_errand(Study *study)
{
    return cause_errand(study, warn);
}
