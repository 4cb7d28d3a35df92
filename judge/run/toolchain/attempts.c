/* The judge's command differs from the one that an author would type: it optimises, links
 * statically and names one standard. None of that may reject a program, so each difference is taken
 * back in turn. Warnings are judged without optimisation, since -O2 brings warnings of its own. */
#include "run/toolchain/attempts.h"

#include "run/toolchain/gold.h"

typedef struct {
    Box *box;
    CompilerJob *job;
    const AttemptRules *rules;
    const Limits *limits;
    Buf *complaint;
    bool *lasting;
} Attempts;

static bool run(const Attempts *attempts, Error *err)
{
    buf_resize(attempts->complaint, 0);
    if (attempts->job->tries_gold)
        return gold_run(attempts->box, attempts->job, attempts->limits, attempts->complaint,
                        attempts->lasting, err);
    return compiler_run(attempts->box, attempts->job, attempts->limits, attempts->complaint,
                        attempts->lasting, err);
}

static bool failed_to_link(const Buf *complaint)
{
    return text_matches(buf_text(complaint), "ld returned|linker command failed|undefined "
                                             "reference to|multiple definition of");
}

/* Adds the words for each complaint that a compiler of another age would not have made. */
static bool add_retry_words(CompilerJob *job, const char *complaint)
{
    const Node *retry = job->toolchain->language->retry;
    size_t before = job->command.count;

    for (size_t i = 0; retry && i < retry->keys.count; i++) {
        const Node *words = retry->values.items[i];
        if (!words->values.count ||
            strings_contain(&job->command, words->values.items[words->values.count - 1]->text) ||
            !text_matches(complaint, retry->keys.items[i]->text))
            continue;
        FOR_EACH (word, &words->values)
            strings_add(&job->command, (*word)->text);
    }
    return job->command.count > before;
}

static bool run_with_retries(const Attempts *attempts, Error *err)
{
    do {
        if (!run(attempts, err))
            return false;
    } while (attempts->complaint->length && attempts->rules->is_patient &&
             !attempts->rules->is_strict &&
             add_retry_words(attempts->job, buf_text(attempts->complaint)));
    return true;
}

/* FILE:LINE of each error, once. */
static Strings error_places(const Buf *complaint)
{
    Strings places = {0};

    for (Str rest = buf_view(complaint), line, file, number; str_split(&rest, '\n', &line);) {
        if (!str_contains(line, " error: ") || !str_split(&line, ':', &file) ||
            !str_split(&line, ':', &number))
            continue;
        AUTO(Text) place = text_format("%.*s:%.*s", STR_ARGS(file), STR_ARGS(number));
        if (!strings_contain(&places, place))
            strings_add(&places, place);
    }
    return places;
}

/* Whether it objects to some of the other's lines and to no new one. The rest of the other's are
 * then valid in its standard. */
static bool blames_less(const Buf *complaint, const Buf *other)
{
    AUTO(Strings) own = error_places(complaint);
    AUTO(Strings) others = error_places(other);

    FOR_EACH (place, &own)
        if (!strings_contain(&others, *place))
            return false;
    return own.count &&
           (own.count < others.count || (complaint_is_cut(other) && !complaint_is_cut(complaint)));
}

static bool run_in_each_standard(const Attempts *attempts, Error *err)
{
    Strings *command = &attempts->job->command;
    AUTO(Strings) first = {0};
    AUTO(Buf) fairest = {0};

    strings_add_all(&first, command);
    if (!run_with_retries(attempts, err))
        return false;
    buf_set(&fairest, buf_view(attempts->complaint));
    FOR_EACH (standard, attempts->rules->standards) {
        if (!attempts->complaint->length || !attempts->rules->is_patient || !*attempts->lasting ||
            failed_to_link(attempts->complaint))
            break;
        strings_free(command);
        strings_add_all(command, &first);
        command_set_standard(command, *standard);
        if (!run_with_retries(attempts, err))
            return false;
        if (!attempts->complaint->length || failed_to_link(attempts->complaint) ||
            blames_less(attempts->complaint, &fairest))
            buf_set(&fairest, buf_view(attempts->complaint));
    }
    buf_set(attempts->complaint, buf_view(&fairest));
    return true;
}

/* Only the warnings count here. A function with a plain `inline` may link only when optimised. */
static bool run_for_warnings(const Attempts *attempts, Error *err)
{
    const Strings *added = STRINGS("-O0", "-Wl,--noinhibit-exec,--unresolved-symbols=ignore-all");
    Strings *command = &attempts->job->command;
    bool is_static = strings_contain(command, "-static");

    command_drop_words(command, STRINGS("-static"));
    strings_add_all(command, added);
    if (!run_in_each_standard(attempts, err))
        return false;
    command_drop_words(command, added);
    strings_add(command, "-w");
    if (is_static)
        strings_add(command, "-static");
    return attempts->complaint->length || run(attempts, err);
}

/* Many libraries come only as shared ones, or need others when they are static. A program's own
 * `free` clashes only with the static C library. */
static bool may_link_if_shared(const Attempts *attempts)
{
    const Strings *command = &attempts->job->command;
    bool has_library = false;

    FOR_EACH (word, command)
        has_library |= text_starts_with(*word, "-l") && strcmp(*word, "-lm") != 0;
    return strings_contain(command, "-static") && failed_to_link(attempts->complaint) &&
           (has_library || text_matches(buf_text(attempts->complaint),
                                        "\\.a\\(|cannot find|statically linked|relocation"));
}

bool attempts_run(Box *box, CompilerJob *job, const AttemptRules *rules, const Limits *limits,
                  Buf *complaint, bool *lasting, Error *err)
{
    const Attempts attempts = {box, job, rules, limits, complaint, lasting};

    if (!(rules->is_strict && rules->optimises_unasked ? run_for_warnings(&attempts, err)
                                                       : run_in_each_standard(&attempts, err)))
        return false;
    if (!may_link_if_shared(&attempts))
        return true;
    command_drop_words(&job->command, STRINGS("-static"));
    strings_add(&job->command, "-no-pie");
    return run(&attempts, err);
}
