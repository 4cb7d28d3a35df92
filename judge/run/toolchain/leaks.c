/* A program that is linked with the teacher's files is not to blame for all that is left. The
 * driver may keep memory of its own, or an object that the program made for it; but it may also
 * hand over memory that the program must free. The reference shows which: it is run on the same
 * case, and the program is spared what the reference leaves too. */
#include "run/toolchain/leaks.h"

#include "base/clock.h"
#include "run/sandbox/leak_report.h"
#include "run/toolchain/apply_rules.h"
#include "run/toolchain/binutils.h"
#include "run/toolchain/check_builds.h"
#include "run/toolchain/gather.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/wait.h>

typedef struct {
    int64_t bytes, count;
    char place[LEAK_PLACE_BYTES]; /* The earliest that is known, or empty. */
} Amount;

/* By whose line allocated it. A template's may have been used by either. */
typedef struct {
    Amount authors_lost, authors_kept, others_lost, others_kept;
} Leftovers;

static void amount_add(Amount *sum, const Amount *more)
{
    sum->bytes += more->bytes;
    sum->count += more->count;
    if (!*sum->place)
        memcpy(sum->place, more->place, sizeof sum->place);
}

static bool has_teachers_files(const Program *program)
{
    return strcmp(program->teachers_files, "/") != 0;
}

/* `line` is what addr2line says of the place. */
static void sort_in(Leftovers *left, const Program *program, Str line, int64_t kind, Amount amount)
{
    Str word;
    AUTO(Text) path = str_token(&line, &word) ? str_copy(word) : text_copy("?");
    const char *name = path_name(path);
    AUTO(Text) file = text_format("/%.*s/", (int)strcspn(name, ":"), name);
    AUTO(Text) place = program_reword(program, name);
    bool is_template = strstr(path, "/include/c++/") || text_starts_with(path, "/usr/include/");
    bool is_known = !is_template && !strchr(path, '?');

    if (kind == LEAK_IN_USE && is_template)
        return;
    if (is_known)
        snprintf(amount.place, sizeof amount.place, "%s", place);
    if (!has_teachers_files(program) || (is_known && !strstr(program->teachers_files, file)))
        amount_add(kind == LEAK_LOST ? &left->authors_lost : &left->authors_kept, &amount);
    else
        amount_add(kind == LEAK_LOST ? &left->others_lost : &left->others_kept, &amount);
}

static bool read_report(const LeakBuild *build, Str report, Leftovers *left, Error *err)
{
    const Program *program = &build->program;
    AUTO(Text) path = path_join(program->folder, "program");
    AUTO(Strings) words = {0};
    AUTO(Blob) places = {0};
    Amount amounts[LEAK_PLACES] = {0};
    int64_t kinds[LEAK_PLACES];
    size_t count = 0;

    strings_add_all(&words, STRINGS("addr2line", "-e", path));
    for (Str address;
         count < LEAK_PLACES && str_token(&report, &address) &&
         str_next_int(&report, &kinds[count]) && str_next_int(&report, &amounts[count].bytes) &&
         str_next_int(&report, &amounts[count].count);
         count++)
        PUSH(&words, text_format("0x%.*s", STR_ARGS(str_head(address, 16))));
    if (count &&
        !binutils_run(build->runner.host, program->language, program->folder, &words, &places, err))
        return false;
    Str lines = blob_view(&places);
    for (size_t i = 0; i < count; i++) {
        Str line = {0};
        str_split(&lines, '\n', &line);
        sort_in(left, program, line, kinds[i], amounts[i]);
    }
    return true;
}

static void build_open(LeakBuild *build, Host *host, const Program *ordinary, Limits limits)
{
    enum { SLOWDOWN = 50 };

    build->program = *ordinary;
    build->program.folder = path_join(ordinary->folder, LEAKS_FOLDER);
    build->program.is_sanitized = false;
    limits.time = SLOWDOWN * limits.time + SECOND;
    limits.memory = 8 * limits.memory + 512 * MIB;
    limits.output += ordinary->is_watched ? ROOM_FOR_MARKS : 0;
    runner_init(&build->runner, host, &build->program, limits);
}

static bool build_run(LeakBuild *build, const Problem *problem, const Strings *arguments,
                      const Case *item, Leftovers *left, Error *err)
{
    Case given = *item;
    const char *last = NULL;

    /* So that standard error ends up in the log, which keeps its end. */
    given.extras.kinds = (given.extras.kinds & ~(1U << EXTRA_ERRORS)) |
                         (given.extras.kinds ? 1U << EXTRA_ARGUMENTS : 0);
    if (!runner_run_case(&build->runner, problem, arguments, &given, err))
        return false;
    if (build->runner.facts.stop) {
        AUTO(Text) ending = run_describe_ending(&build->runner.facts);
        return error_judge(
            err, "the search for leaks did not finish, even with wider limits: the program %s",
            ending);
    }
    AUTO(Text) log = text_without_nul(run_log(&build->runner.facts));
    for (const char *at = log; (at = strstr(at, "\n" LEAK_MARK)); last = at)
        at += strlen("\n" LEAK_MARK);
    return read_report(build, str(last), left, err);
}

bool program_build_reference(Program *program, Host *host, const Problem *problem, Error *err)
{
    ProgramRules rules = problem->rules;
    AUTO(Source) source = {0};
    Error absent;

    rules.forbidden = (Strings){0};
    if (!problem_has(problem, ROLE_REFERENCE) ||
        !source_gather(&source, host->config, &problem->programs[ROLE_REFERENCE], &absent))
        return true;
    source.language = rules_choose_language(&rules, source.language);
    return host_toolchain(host, source.language)->missing ||
           (source_apply_rules(&source, &rules, err) &&
            program_build(program, host, &source, BUILD_PLAIN, err));
}

/* Without a reference to go by, the teacher's files may keep what they allocate. */
static bool spare_teachers_share(LeakCheck *check, const Problem *problem, const Case *item,
                                 Leftovers *left, Error *err)
{
    Host *host = check->own.runner.host;
    Leftovers usual = {0};

    if (!check->built_reference.language &&
        !program_build_reference(&check->built_reference, host, problem, err))
        return false;
    if (!check->built_reference.checks_leaks) {
        left->others_kept = (Amount){0};
        return true;
    }
    if (!check->reference.program.folder)
        build_open(&check->reference, host, &check->built_reference, problem->limits);
    if (!build_run(&check->reference, problem, &problem->programs[ROLE_REFERENCE].arguments, item,
                   &usual, err))
        return error_wrap(err, "the reference");
    if (left->authors_lost.count && usual.authors_lost.count)
        return error_judge(err,
                           "the reference leaks here too, what it allocates at %s; have it or the "
                           "driver free that",
                           usual.authors_lost.place);
    if (usual.authors_kept.count)
        left->authors_kept = (Amount){0};
    amount_add(&usual.others_lost, &usual.others_kept);
    amount_add(&left->others_lost, &left->others_kept);
    left->others_kept = (Amount){0};
    left->others_lost.count -= usual.others_lost.count;
    left->others_lost.bytes = MAX(left->others_lost.bytes - usual.others_lost.bytes, 0);
    if (left->others_lost.count <= 0)
        left->others_lost = (Amount){0};
    return true;
}

static Amount total_of(const Leftovers *left)
{
    Amount total = left->authors_lost;

    amount_add(&total, &left->authors_kept);
    amount_add(&total, &left->others_lost);
    amount_add(&total, &left->others_kept);
    return total;
}

void leak_append_place(const LeakCheck *check, Buf *sentence)
{
    if (*check->place)
        buf_printf(sentence, ", allocated at %s", check->place);
}

bool leak_check_run(LeakCheck *check, const Runner *ordinary, const Problem *problem,
                    const Case *item, Buf *leaks, Error *err)
{
    Leftovers left = {0};

    check->has_leak = false;
    if (!ordinary->program->checks_leaks)
        return true;
    if (!check->own.program.folder)
        build_open(&check->own, ordinary->host, ordinary->program, problem->limits);
    if (!build_run(&check->own, problem, NULL, item, &left, err))
        return false;
    if (WIFSIGNALED(check->own.runner.facts.status)) {
        AUTO(Text) ending = run_describe_ending(&check->own.runner.facts);
        buf_printf(leaks, "it crashes when it is built without optimisation, to look for leaks: %s",
                   ending);
        return true;
    }
    if (total_of(&left).count && has_teachers_files(ordinary->program) &&
        !spare_teachers_share(check, problem, item, &left, err))
        return false;
    Amount total = total_of(&left);
    if (!total.count)
        return true;
    check->has_leak = true;
    memcpy(check->place, total.place, sizeof check->place);
    buf_printf(leaks, LEAK_START "%" PRId64 " byte%s in %" PRId64 " block%s", total.bytes,
               total.bytes == 1 ? "" : "s", total.count, total.count == 1 ? "" : "s");
    leak_append_place(check, leaks);
    return true;
}

void leak_check_close(LeakCheck *check)
{
    LeakBuild *builds[] = {&check->own, &check->reference};

    for (size_t i = 0; i < COUNT(builds); i++) {
        runner_close(&builds[i]->runner);
        text_free(&builds[i]->program.folder);
    }
    program_free(&check->built_reference);
    check->built_reference = (Program){0};
}
