/* No program exits with 42 or 43 by chance, so that shows the ICPC convention. Any other is taken
 * for plain. But a plain program that is called in the wrong way exits with 0 or 1 all the same. So
 * it must accept an output that is right, and reject one that has been spoilt. */
#include "run/trial/convention.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "run/problem/load_case.h"
#include "run/problem/plain.h"
#include "run/toolchain/scan.h"
#include "run/trial/output.h"
#include "run/trial/probe.h"

#define PLAIN_CALL "`CHECKER input output answer`, where status 0 is right (--convention plain)"
#define ICPC_CALL "`CHECKER input answer FOLDER/ < output`, where 42 is right (--convention icpc)"

/* The first ones change an output's form, and the last two only a value. */
typedef enum {
    SPOIL_EMPTY,
    SPOIL_NONSENSE,
    SPOIL_FIRST_WORD_ONLY,
    SPOIL_LAST_WORD_GONE,
    SPOIL_FIRST_VALUE,
    SPOIL_LAST_VALUE,
    SPOIL_COUNT
} Spoiling;

/* What a checker has made of the specimens. */
typedef struct {
    size_t tried, accepted, stumbles;
    bool rejects, objects;           /* A spoilt output: in any way, and without stumbling. */
    bool minds_output, minds_answer; /* It minds a change of form in only that one. */
    Buf complaint;                   /* About the first output that it did not accept. */
} Conduct;

static void conduct_free(Conduct *conduct)
{
    buf_free(&conduct->complaint);
}
DEFINE_AUTO(Conduct, conduct_free)

static void spoil(Str output, Spoiling how, Blob *spoilt)
{
    Str rest = output, first = str_head(output, 0);
    AUTO(Buf) text = {0};

    str_token(&rest, &first);
    Str last = first;
    for (Str word; str_token(&rest, &word);)
        last = word;
    Str changed = how == SPOIL_FIRST_VALUE ? first : last;
    size_t start = changed.length ? (size_t)(changed.data - output.data) : 0;
    if (how == SPOIL_NONSENSE)
        buf_set(&text, str("-987654321 ?\n"));
    else if (how == SPOIL_FIRST_WORD_ONLY)
        buf_printf(&text, "%.*s\n", STR_ARGS(first));
    else if (how != SPOIL_EMPTY)
        buf_set(&text, str_head(output, start));
    if (how >= SPOIL_FIRST_VALUE) {
        buf_append(&text, str(changed.length && is_digit(changed.data[0]) ? "-7" : "7"));
        buf_append(&text, changed.length && changed.data[0] == '-' ? str_skip(output, start + 1)
                                                                   : str_skip(output, start));
    }
    blob_take(spoilt, &text);
}

/* Only a usage error or an interrupt ends the trial. Any other failure counts as a stumble. */
static bool ask(RoleProgram *checker, const Case *item, const Blob *output, PlainEnding *ending,
                Buf *words, Error *err)
{
    const RunFacts *facts = &checker->runner.facts;

    if (!checker_run(checker, ROLE_CHECKER, item, output, err))
        return false;
    AUTO(Text) said = plain_last_words(checker);
    AUTO(Text) ended = run_describe_ending(facts);
    if (words && !words->length)
        buf_set(words, str(*said ? said : ended));
    if (checker->convention == CONVENTION_ICPC)
        *ending = run_exited_with(facts, ICPC_YES)  ? PLAIN_YES
                  : run_exited_with(facts, ICPC_NO) ? PLAIN_NO
                                                    : PLAIN_STUMBLE;
    else if (!plain_read_ending(checker, ending, err)) {
        *ending = PLAIN_STUMBLE;
        return err->kind != ERROR_USAGE && !facts->stop;
    }
    return true;
}

static bool try_spoilt(RoleProgram *checker, const Specimen *specimen, bool is_right,
                       Conduct *conduct, Error *err)
{
    AUTO(Case) other = {0};
    PlainEnding as_output, as_answer;
    bool compares_order = is_right && specimen->item.answer.size && !checker->spec->convention &&
                          role_program_convention(checker) == CONVENTION_PLAIN;

    case_copy(&other, &specimen->item);
    for (Spoiling how = 0; how < SPOIL_COUNT; how++) {
        spoil(blob_view(&specimen->output), how, &other.answer);
        if (!ask(checker, &specimen->item, &other.answer, &as_output, NULL, err))
            return false;
        conduct->rejects |= as_output != PLAIN_YES;
        conduct->objects |= as_output == PLAIN_NO;
        if (!is_right || (conduct->objects && checker->convention == CONVENTION_ICPC))
            break;
        if (!compares_order || how >= SPOIL_FIRST_VALUE)
            continue;
        if (!ask(checker, &other, &specimen->output, &as_answer, NULL, err))
            return false;
        conduct->minds_output |= as_output != PLAIN_YES && as_answer == PLAIN_YES;
        conduct->minds_answer |= as_output == PLAIN_YES && as_answer != PLAIN_YES;
    }
    return true;
}

static bool try_specimens(RoleProgram *checker, const Specimens *specimens, Conduct *conduct,
                          Error *err)
{
    enum { ENOUGH = 2 };

    FOR_EACH (specimen, specimens) {
        AUTO(Buf) words = {0};
        PlainEnding ending;
        if (!specimen->is_ready || (conduct->accepted >= ENOUGH && conduct->objects))
            continue;
        if (!ask(checker, &specimen->item, &specimen->output, &ending, &words, err) ||
            !try_spoilt(checker, specimen, ending == PLAIN_YES, conduct, err))
            return false;
        conduct->tried++;
        conduct->accepted += ending == PLAIN_YES;
        conduct->stumbles += ending == PLAIN_STUMBLE;
        if (ending != PLAIN_YES && !conduct->complaint.length)
            buf_set(&conduct->complaint, buf_view(&words));
    }
    return true;
}

static char *main_code(const RoleProgram *self)
{
    return scan_code_only(buf_view(&self->source.files.items[self->source.main].text),
                          self->source.language->comment);
}

/* One that reads both files alike, and asks only which is better, behaves the same in either order.
 * Its variables may tell. */
static bool names_answer_first(const RoleProgram *checker)
{
#define ANSWER "(^|[^[:alnum:]_])f?_?(ans|answer|exp|expected|jury|correct|ref)[[:alnum:]_]*"
#define OUTPUT "(^|[^[:alnum:]_])f?_?(out|ouf|user|got|team|part|contestant|my)[[:alnum:]_]*"
    AUTO(Text) code = main_code(checker);

    return (text_matches(code, ANSWER "[^,;]*argv\\[2\\]") &&
            text_matches(code, OUTPUT "[^,;]*argv\\[3\\]") &&
            !text_matches(code, OUTPUT "[^,;]*argv\\[2\\]")) ||
           text_matches(code, ANSWER " *," OUTPUT " *=.*argv");
}

static bool require_acceptance(const RoleProgram *checker, const Conduct *conduct,
                               OutputsOrigin origin, Error *err)
{
    bool is_plain = role_program_convention(checker) == CONVENTION_PLAIN;
    bool is_guess = !checker->spec->convention,
         always_stumbles = conduct->stumbles == conduct->tried;
    const char *call = is_plain ? PLAIN_CALL : ICPC_CALL, *said = buf_text(&conduct->complaint);

    if (!conduct->tried || origin == OUTPUTS_OF_PROGRAM) {
        /* The program may well be wrong each time, or never get as far as an output. */
        bool is_doubted =
            is_plain && conduct->tried && (is_guess || (always_stumbles && conduct->tried > 1));
        if (!conduct->tried && is_plain && is_guess && origin != OUTPUTS_OF_PROGRAM)
            return error_usage(
                err,
                "no case has an answer to try it on; add one, or give --convention and empty ones");
        return !is_doubted ||
               error_usage(err,
                           "it accepts none of the program's outputs when it is called as %s, with "
                           "an empty answer. Give --ref FILE to tell which of the two is at "
                           "fault%s. It says: %s",
                           call, is_guess ? ", or that --convention if the call is right" : "",
                           said);
    }
    /* An answer may be only a hint for the checker, and no output. */
    if (is_guess ? !is_plain && origin == OUTPUTS_STORED : !always_stumbles)
        return true;
    return error_usage(
        err, "it does not accept %s when it is called as %s.%s It says: %s",
        origin == OUTPUTS_STORED ? "the stored answers" : "the reference's own output", call,
        is_plain && is_guess ? " Nor does it work as " ICPC_CALL "." : "", said);
}

static bool judge_conduct(const RoleProgram *checker, const Conduct *conduct, OutputsOrigin origin,
                          Error *err)
{
    bool is_plain = role_program_convention(checker) == CONVENTION_PLAIN;

    if (is_plain && !checker->spec->convention &&
        ((conduct->minds_answer && !conduct->minds_output) || names_answer_first(checker)))
        return error_usage(err, "it seems to take the answer before the output; have it take "
                                "them as in " PLAIN_CALL ", or give that option if it does");
    if (!conduct->accepted)
        return require_acceptance(checker, conduct, origin, err);
    if (conduct->objects || (conduct->rejects && (checker->spec->convention || !is_plain)))
        return true;
    return error_usage(
        err, "it accepts any output%s when it is called as %s%s",
        conduct->rejects ? " that it can read" : "", is_plain ? PLAIN_CALL : ICPC_CALL,
        origin == OUTPUTS_OF_PROGRAM ? ". If it needs an answer, give --ref FILE" : "");
}

bool convention_is_open(const Roles *roles, Role role)
{
    const RoleProgram *self = roles_prepared(roles, role);

    if (!self || !self->spec->is_on_trial || self->was_tried || self->source.kit)
        return false;
    Convention stated = role_program_stated_convention(self);
    return !stated || stated == CONVENTION_PLAIN;
}

/* By how it ends on that output, or else by its text, since it may crash on a poor one. */
static bool guess(RoleProgram *self, Role role, const Case *item, const Blob *output, Error *err)
{
    const RunFacts *facts = &self->runner.facts;
    AUTO(Text) code = main_code(self);

    self->convention = CONVENTION_ICPC;
    if (!checker_run(self, role, item, output, err))
        return false;
    if (!run_exited_with(facts, ICPC_YES) && !run_exited_with(facts, ICPC_NO) &&
        !(scan_has_word(str(code), "42") && scan_has_word(str(code), "43")))
        self->convention = CONVENTION_PLAIN;
    return true;
}

static bool refuse(const RoleProgram *self, Role role, Error *err)
{
    return !interrupt_pending() && error_wrap(err, "the %s %s cannot be used", ROLE_NAMES[role],
                                              self->spec->sources.items[0]);
}

static bool require_no_answer_needed(Roles *roles, const Specimens *specimens, Error *err)
{
    FOR_EACH (specimen, specimens)
        if (specimen->is_ready && !specimen->item.answer.size &&
            str_trim(blob_head(&specimen->output)).length && probe_needs_answer(roles, specimen))
            return error_usage(err,
                               "it compares with the answer, and there is none; give --ref FILE");
    return true;
}

bool convention_try_checker(Roles *roles, const Specimens *specimens, Error *err)
{
    const Specimen *first = specimens->items;
    bool is_open = convention_is_open(roles, ROLE_CHECKER);
    AUTO(Conduct) conduct = {0};
    RoleProgram *checker;

    if (!roles->problem->programs[ROLE_CHECKER].is_on_trial || !specimens->count)
        return true;
    if (!roles_program(roles, ROLE_CHECKER, 0, &checker, err))
        return false;
    bool guesses = is_open && !checker->spec->convention;
    checker->was_tried = true;
    if ((guesses && !guess(checker, ROLE_CHECKER, &first->item, &first->output, err)) ||
        (specimens->origin == OUTPUTS_OF_PROGRAM &&
         !require_no_answer_needed(roles, specimens, err)) ||
        (is_open && (!try_specimens(checker, specimens, &conduct, err) ||
                     !judge_conduct(checker, &conduct, specimens->origin, err))) ||
        (guesses && checker->convention == CONVENTION_PLAIN &&
         !probe_checker_words(checker, specimens, err)))
        return refuse(checker, ROLE_CHECKER, err);
    if (guesses)
        host_note(roles->host, "The checker %s is called as %s", checker->spec->sources.items[0],
                  role_program_convention(checker) == CONVENTION_PLAIN ? PLAIN_CALL : ICPC_CALL);
    return true;
}

/* Against a program that says nothing. */
static bool try_in_silence(Roles *roles, RoleProgram *self, const Case *item, Error *err)
{
    const RunFacts *facts = &self->runner.facts;
    AUTO(Text) code = main_code(self);
    PlainEnding ending;

    self->convention = CONVENTION_PLAIN;
    if (!self->spec->convention && !guess(self, ROLE_INTERACTOR, item, &(Blob){0}, err))
        return false;
    if (self->convention != CONVENTION_PLAIN)
        return true;
    if (!self->spec->convention && !text_matches(code, "[aA]rg|ARG|main *\\( *int"))
        return error_usage(err, "it must read the test from the file that its first argument "
                                "names. If it needs none, give --convention plain");
    if (!checker_run(self, ROLE_INTERACTOR, item, &(Blob){0}, err))
        return false;
    AUTO(Text) said = plain_last_words(self);
    if (run_exited_with(facts, 0) && !problem_has(roles->problem, ROLE_CHECKER))
        return error_usage(err, "it exits with 0 even if the program says nothing, and by "
                                "--convention plain that means right; have it exit with 1 for "
                                "a wrong or missing answer");
    /* At the end of its input it may spin or crash, which a real program need never cause. */
    if (facts->stop || self->runner.output.size || run_exited_with(facts, 0))
        return true;
    if (!plain_read_ending(self, &ending, err))
        return error_blame(err, ERROR_USAGE);
    return !text_matches(said, "'case\\.in'|[Uu]sage|argv") ||
           error_usage(err,
                       "it does not start as `INTERACTOR input output answer`, where each is a "
                       "file (--convention plain). It says: %s",
                       said);
}

bool convention_try_interactor(Roles *roles, const Case *item, Error *err)
{
    RoleProgram *self;

    if (!convention_is_open(roles, ROLE_INTERACTOR))
        return true;
    if (!roles_program(roles, ROLE_INTERACTOR, 0, &self, err))
        return false;
    const Limits usual = self->runner.limits;
    self->was_tried = true;
    self->runner.limits.time = MIN(usual.time, SECOND / 2);
    self->runner.limits.output = MIB;
    bool works = try_in_silence(roles, self, item, err);
    self->runner.limits = usual;
    blob_set(&self->runner.output, str(""));
    box_close(&self->runner.box);
    if (!works)
        return refuse(self, ROLE_INTERACTOR, err);
    if (!self->spec->convention)
        host_note(roles->host,
                  "The interactor %s gets the test as its first argument, and status %s",
                  self->spec->sources.items[0],
                  self->convention == CONVENTION_PLAIN ? "0 is right (--convention plain)"
                                                       : "42 is right (--convention icpc)");
    return true;
}

bool checker_accepts_anything(Roles *roles, const Case *item)
{
    static const char *const outputs[] = {"", "-987654321 ?\n"};
    AUTO(Blob) output = {0};
    bool accepts = true;
    Error objection;

    for (size_t i = 0; i < COUNT(outputs) && accepts; i++) {
        AUTO(Ruling) ruling = {0};
        blob_set(&output, str(outputs[i]));
        accepts = output_judge(roles, item, &output, &ruling, &objection) && ruling.right;
    }
    return accepts;
}

bool specimens_add_stored(Specimens *specimens, Roles *roles, const CaseSet *cases, Error *err)
{
    specimens->origin = OUTPUTS_STORED;
    for (size_t i = 0; i < cases->cases.count && specimens->count < MOST_SPECIMENS; i++) {
        Specimen *specimen = &specimens->items[specimens->count++];
        if (!case_load(roles, cases, &cases->cases.items[i], &specimen->item, err))
            return false;
        blob_copy(&specimen->output, &specimen->item.answer);
        specimen->is_ready = specimen->output.size;
    }
    return true;
}

bool conventions_try_on_cases(Roles *roles, const CaseSet *cases, Error *err)
{
    const ProgramSpec *programs = roles->problem->programs;
    AUTO(Specimens) specimens = {0};

    if (!cases->cases.count ||
        (!programs[ROLE_CHECKER].is_on_trial && !programs[ROLE_INTERACTOR].is_on_trial))
        return true;
    return roles_prepare(roles, JUDGING_ROLES, err) &&
           specimens_add_stored(&specimens, roles, cases, err) &&
           convention_try_interactor(roles, &specimens.items->item, err) &&
           convention_try_checker(roles, &specimens, err);
}

void specimens_free(Specimens *specimens)
{
    FOR_EACH (specimen, specimens) {
        case_free(&specimen->item);
        blob_free(&specimen->output);
    }
}
