#include "run/toolchain/watch.h"

#include "run/toolchain/owners.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/random.h>

void watch_prepare(Watch *watch, const Program *program, const Language *language,
                   BoxPolicy *policy, Strings *run_pattern)
{
    uint64_t number;

    if (getrandom(&number, sizeof number, 0) != sizeof number)
        abort();
    snprintf(watch->mark, sizeof watch->mark, "%016" PRIx64, number);
    PUSH(&policy->environment, text_format(WATCH_MARK "=%s", watch->mark));
    PUSH(&policy->environment, text_format(WATCH_TEACHERS "=%s", program->teachers_files));
    PUSH(&policy->environment, text_format(WATCH_OWNERS "=%s/" OWNERS_FILE, program->folder));
    /* In its own format, cmocka keeps the reasons for failures apart from the results. */
    if (watch->wants_report)
        strings_add_all(&policy->environment,
                        STRINGS(WATCH_REPORT "=1", "CMOCKA_MESSAGE_OUTPUT=TAP"));
    char *last = run_pattern->items[--run_pattern->count];
    strings_add_all(run_pattern, &language->watch);
    PUSH(run_pattern, last);
}

/* The text without the mark and the letter after it, which is 0 if they are not there. */
static char cut_mark(const Watch *watch, Str text, Buf *rest)
{
    const char *at =
        text.length ? memmem(text.data, text.length - 1, watch->mark, WATCH_MARK_BYTES) : NULL;

    if (!at)
        return 0;
    buf_set(rest, str_head(text, (size_t)(at - text.data)));
    buf_append(rest, str_skip(text, rest->length + WATCH_MARK_BYTES + 1));
    return at[WATCH_MARK_BYTES];
}

void watch_take_ending(Watch *watch, RunFacts *facts, Blob *errors)
{
    AUTO(Buf) rest = {0};
    char letter = cut_mark(watch, run_log(facts), &rest);

    if (letter) {
        memcpy(facts->log, buf_text(&rest), rest.length);
        facts->log_length = (uint32_t)rest.length;
    }
    if (errors && (letter = cut_mark(watch, blob_view(errors), &rest)))
        blob_take(errors, &rest);
    watch->ending = letter ? ENDING_USUAL : ENDING_EARLY;
    if (letter == WATCH_ENDED_IDLE)
        watch->ending = ENDING_IDLE;
}

void watch_take_report(const Watch *watch, Blob *output)
{
    AUTO(Buf) report = {0};
    Str rest = blob_view(output);
    bool is_drivers = false;

    for (const char *mark;
         rest.length && (mark = memmem(rest.data, rest.length, watch->mark, WATCH_MARK_BYTES));
         is_drivers = !is_drivers) {
        size_t length = (size_t)(mark - rest.data);
        buf_append(&report, str_head(rest, is_drivers ? length : 0));
        rest = str_skip(rest, length + WATCH_MARK_BYTES);
    }
    blob_take(output, &report);
}
