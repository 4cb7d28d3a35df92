#include "search/debug/sanitizer_causes.h"

#include "search/edits/edit.h"

enum { SANITIZED_SLOWDOWN = 20 };

static const struct {
    const char *words;
    unsigned remedies;
} REMEDIES[] = {
    {"integer overflow", EDIT_WIDENS},  {"shift exponent", EDIT_WIDENS},
    {"left shift of", EDIT_WIDENS},     {"negation of", EDIT_WIDENS},
    {"buffer-overflow", EDIT_ENLARGES}, {"out of bounds", EDIT_ENLARGES},
    {"past the end", EDIT_ENLARGES},    {"not a valid value", EDIT_INITIALISES},
};

/* Its kind is its words without the numbers, which may be those of a secret input. */
Cause objection_cause(const Objection *objection)
{
    AUTO(Buf) kind = {0};

    for (Str rest = {objection->what, strcspn(objection->what, ":")}, word;
         str_token(&rest, &word);)
        if (!is_digit(word.data[word.data[0] == '-' && word.length > 1]))
            buf_printf(&kind, "%s%.*s", kind.length ? " " : "", STR_ARGS(word));
    Cause cause = cause_of(CAUSE_OF_A_RUN, (SourcePlace){objection->file, objection->line},
                           WEIGHT_OF_A_FAULT, buf_text(&kind),
                           str(str_is(buf_view(&kind), objection->what) ? "" : objection->what));
    /* No wider type or longer array mends what is below zero. */
    for (size_t i = 0; i < COUNT(REMEDIES); i++)
        if (strstr(objection->what, REMEDIES[i].words) && !strstr(objection->what, "negative") &&
            !text_starts_with(objection->what, "index -"))
            cause.remedies |= REMEDIES[i].remedies;
    return cause;
}

static bool sanitize(void *context, Buf *reply, Error *err)
{
    Study *study = context;
    AUTO(Instrumented) sanitized = instrumented_of(study->roles, study->source, BUILD_SANITIZED,
                                                   study->roles->problem->limits);
    Objection objection = {.line = 0};

    for (size_t i = 0; i < MIN(witnesses_failures(&study->witnesses), LOOKED_AT) &&
                       !*objection.what && instrumented_open(&sanitized);
         i++) {
        const Witness *witness = &study->witnesses.items[i];
        if (!sanitizer_run(&sanitized, &witness->item,
                           time_for_witness(study, witness, SANITIZED_SLOWDOWN), &objection, err))
            return false;
    }
    if (*objection.what)
        cause_put_with_callers(reply, objection_cause(&objection), objection.callers);
    return !sanitized.refusal || error_judge(err, "%s", sanitized.refusal);
}

Errand sanitizer_causes_errand(Study *study)
{
    return cause_errand(study, sanitize);
}
