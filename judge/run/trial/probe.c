#include "run/trial/probe.h"

#include "base/clock.h"
#include "run/problem/plain.h"
#include "run/trial/interact.h"

#include <ctype.h>
#include <fcntl.h>
#include <sys/stat.h>

enum { NEAR_STEPS = 2, FAR_STEP = 987654 };
static const int STEPS[] = {-1, 1, FAR_STEP};

/* Adds a whole number plus the step, or the opposite of a yes or a no. */
static bool add_changed(Str word, int step, Buf *text)
{
    static const char *const opposites[] = {"YES", "NO", "Yes", "No", "yes", "no"};
    AUTO(Text) copy = str_copy(word);
    char *end;
    long long value = strtoll(copy, &end, 10);

    for (size_t i = 0; i < COUNT(opposites); i++)
        if (!strcmp(copy, opposites[i])) {
            buf_append(text, str(opposites[i ^ 1]));
            return true;
        }
    if (*end || word.length > 18)
        return false;
    buf_printf(text, "%lld", value + step);
    return true;
}

/* Changes the value that has so many values behind it, if there is one. */
static bool nudge(Str text, size_t behind, int step, Blob *changed)
{
    for (size_t end = text.length, start; end; end = start ? start - 1 : 0) {
        AUTO(Buf) value = {0};
        AUTO(Buf) whole = {0};
        for (start = end; start && !isspace((unsigned char)text.data[start - 1]);)
            start--;
        if (start == end || !add_changed((Str){text.data + start, end - start}, step, &value) ||
            behind--)
            continue;
        buf_set(&whole, str_head(text, start));
        buf_append(&whole, buf_view(&value));
        buf_append(&whole, str_skip(text, end));
        blob_take(changed, &whole);
        return true;
    }
    return false;
}

/* Without the values that they may quote. */
static char *wording(const char *words)
{
    AUTO(Buf) kept = {0};

    for (Str rest = str(words), word; str_token(&rest, &word);) {
        AUTO(Buf) value = {0};
        if (!add_changed(word, 0, &value))
            for (size_t i = 0; i < word.length; i++)
                if (isalpha((unsigned char)word.data[i]) || word.data[i] & 0x80)
                    buf_push(&kept, word.data[i]);
    }
    return str_copy(buf_view(&kept));
}

bool probe_checker_words(RoleProgram *checker, const Specimens *specimens, Error *err)
{
    enum { MOST_PROBES = 8 };
    size_t probes = 0;

    FOR_EACH (specimen, specimens) {
        AUTO(Text) usual = NULL;
        AUTO(Blob) changed = {0};
        for (size_t i = 0; i < NEAR_STEPS && specimen->is_ready && probes < MOST_PROBES &&
                           nudge(blob_view(&specimen->output), 0, STEPS[i], &changed);
             i++, probes++) {
            if (!checker_run(checker, ROLE_CHECKER, &specimen->item, &changed, err))
                return false;
            if (!run_exited_with(&checker->runner.facts, 0))
                continue;
            AUTO(Text) said = plain_last_words(checker);
            if (!usual) {
                if (!checker_run(checker, ROLE_CHECKER, &specimen->item, &specimen->output, err))
                    return false;
                if (!run_exited_with(&checker->runner.facts, 0))
                    break;
                usual = plain_last_words(checker);
            }
            AUTO(Text) one = wording(usual);
            AUTO(Text) other = wording(said);
            if (strcmp(one, other) != 0)
                return error_usage(err,
                                   "it says \"%.200s\" of one output and \"%.200s\" once a value "
                                   "is changed, and yet exits with 0 for both; have it exit with 1 "
                                   "for a wrong one, or give --convention plain if both are right",
                                   usual, said);
        }
    }
    return true;
}

static bool accepts(Roles *roles, const Case *item, const Blob *answer, const Blob *output)
{
    Case told = *item; /* Borrowed. */
    AUTO(Ruling) ruling = {0};
    Error objection;

    told.answer = *answer;
    return roles_check(roles, &told, output, &ruling, &objection) && ruling.right;
}

/* One kind accepts an output only when it is told that that is the answer. The other accepts two
 * outputs until it is told that one of them is. */
bool probe_needs_answer(Roles *roles, const Specimen *specimen)
{
    const Case *item = &specimen->item;
    const Blob *output = &specimen->output, *none = &item->answer;
    AUTO(Blob) other = {0};

    if (!accepts(roles, item, none, output))
        return accepts(roles, item, output, output);
    for (size_t i = 0; i < NEAR_STEPS && nudge(blob_view(output), 0, STEPS[i], &other); i++)
        if (accepts(roles, item, none, &other) &&
            !(accepts(roles, item, output, &other) && accepts(roles, item, &other, output)))
            return true;
    return false;
}

/* What an interactor has made of dialogues with a changed value. */
typedef struct {
    size_t probes;
    bool rejects_near, rejects_far;
    bool replies_otherwise; /* To another last value, which it accepts. */
} Hearing;

/* The program's side of a dialogue is played back, so it does not react to the replies. */
static bool hear(RoleProgram *self, const Case *item, const Blob *said, Hearing *hearing,
                 Error *err)
{
    enum { LAST_VALUES = 3 };
    const Runner *runner = &self->runner;
    AUTO(Blob) changed = {0};
    struct stat log;

    if (!checker_run(self, ROLE_INTERACTOR, item, said, err))
        return false;
    /* What it leaves in a log is judged later. */
    if (!run_exited_with(&runner->facts, 0) ||
        (fstatat(runner->box.scratch, "case.out", &log, AT_SYMLINK_NOFOLLOW) == 0 && log.st_size))
        return true;
    AUTO(Text) usual = str_copy(blob_view(&runner->output));
    for (size_t behind = 0; behind < LAST_VALUES; behind++)
        for (size_t i = 0; i < (behind ? NEAR_STEPS : COUNT(STEPS)) &&
                           nudge(blob_view(said), behind, STEPS[i], &changed);
             i++) {
            if (!checker_run(self, ROLE_INTERACTOR, item, &changed, err))
                return false;
            AUTO(Text) reply = str_copy(blob_view(&runner->output));
            hearing->probes++;
            if (run_exited_with(&runner->facts, 0))
                hearing->replies_otherwise |= !behind && strcmp(reply, usual) != 0;
            else if (i < NEAR_STEPS)
                return hearing->rejects_near = true;
            else
                hearing->rejects_far = true;
        }
    return true;
}

bool probe_suits_interactor(const Roles *roles)
{
    const RoleProgram *self = roles_prepared(roles, ROLE_INTERACTOR);

    return self && self->spec->is_on_trial && !self->source.kit &&
           role_program_convention(self) == CONVENTION_PLAIN &&
           !problem_has(roles->problem, ROLE_CHECKER);
}

bool probe_interactor(Roles *roles, const Program *program, const Specimens *specimens, Error *err)
{
    enum { ENOUGH_PROBES = 20 };
    Hearing hearing = {0};
    RoleProgram *self;
    bool works = true, has_ended = true;

    if (!probe_suits_interactor(roles))
        return true;
    if (!roles_program(roles, ROLE_INTERACTOR, 0, &self, err))
        return false;
    const Limits usual = self->runner.limits;
    FOR_EACH (specimen, specimens) {
        AUTO(Blob) said = {0};
        if (!works || !has_ended || hearing.rejects_near || hearing.probes >= ENOUGH_PROBES)
            break;
        works = interact_overhear(roles, program, &specimen->item, SECOND, &said, &has_ended, err);
        /* At the end of its input it may spin. */
        self->runner.limits.time = MIN(usual.time, SECOND / 2);
        self->runner.limits.output = MIB;
        works = works && (!has_ended || hear(self, &specimen->item, &said, &hearing, err));
        self->runner.limits = usual;
        blob_set(&self->runner.output, str(""));
        box_close(&self->runner.box);
    }
    if (!works || !hearing.probes || hearing.rejects_near)
        return works;
    if (!hearing.replies_otherwise && (hearing.rejects_far || self->spec->convention))
        return true;
    return error_usage(err,
                       "the interactor %s cannot be used: it exits with 0 even if the program's "
                       "last values are changed, and only its status counts; have it exit with 1 "
                       "for a wrong answer%s",
                       self->spec->sources.items[0],
                       hearing.replies_otherwise
                           ? ". What it prints goes to the program"
                           : ", or give --convention plain if any value is right");
}
