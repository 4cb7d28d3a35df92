#include "toolchain/leaks.h"

#include "base/clock.h"
#include "sandbox/leak_report.h"
#include "toolchain/binutils.h"
#include "toolchain/check_builds.h"

#include <inttypes.h>

/* The first place in the author's own files, or else in the teacher's. */
static bool add_place(const LeakCheck *check, Str addresses, Buf *leaks, Error *err)
{
    const Program *program = &check->program;
    AUTO(Text) path = path_join(program->folder, "program");
    AUTO(Strings) words = {0};
    AUTO(Blob) places = {0};
    AUTO(Text) best = NULL;
    bool is_authors = false;

    strings_add_all(&words, STRINGS("addr2line", "-e", path));
    for (Str word; words.count < 3 + LEAK_PLACES && str_token(&addresses, &word);)
        PUSH(&words, text_format("0x%.*s", STR_ARGS(str_head(word, 16))));
    if (!binutils_run(check->runner.host, program->language, program->folder, &words, &places, err))
        return false;
    for (Str rest = blob_view(&places), line, place;
         !is_authors && str_split(&rest, '\n', &line);) {
        AUTO(Text) whole = str_token(&line, &place) ? str_copy(place) : text_copy("?");
        const char *name = path_name(whole);
        AUTO(Text) file = text_format("/%.*s/", (int)strcspn(name, ":"), name);
        if (strchr(whole, '?') || text_starts_with(whole, "/usr/"))
            continue;
        is_authors = !strstr(program->teachers_files, file);
        if (is_authors || !best) {
            text_free(&best);
            best = program_reword(program, name);
        }
    }
    if (best)
        buf_printf(leaks, LEAK_PLACE "%s", best);
    return true;
}

bool leak_check_run(LeakCheck *check, const Runner *ordinary, const Problem *problem,
                    const Case *item, Buf *leaks, Error *err)
{
    enum { SLOWDOWN = 10 };
    Case given = *item;
    int64_t bytes, count;

    if (!check->program.folder) {
        Limits limits = problem->limits;
        check->program = *ordinary->program;
        check->program.folder = path_join(ordinary->program->folder, LEAKS_FOLDER);
        check->program.is_sanitized = false;
        limits.time = SLOWDOWN * limits.time + SECOND;
        limits.memory = 8 * limits.memory + 512 * MIB;
        runner_init(&check->runner, ordinary->host, &check->program, limits);
    }
    /* So that standard error ends up in the log, which keeps its end. */
    given.extras.kinds = (given.extras.kinds & ~(1U << EXTRA_ERRORS)) |
                         (given.extras.kinds ? 1U << EXTRA_ARGUMENTS : 0);
    if (!runner_run_case(&check->runner, problem, NULL, &given, err))
        return false;
    AUTO(Text) log = text_without_nul(run_log(&check->runner.facts));
    Str report = str(strstr(log, "\n" LEAK_MARK));
    if (!str_take_prefix(&report, "\n" LEAK_MARK) || !str_next_int(&report, &bytes) ||
        !str_next_int(&report, &count))
        return true;
    buf_printf(leaks, LEAK_START "%" PRId64 " byte%s in %" PRId64 " block%s", bytes,
               bytes == 1 ? "" : "s", count, count == 1 ? "" : "s");
    return !str_trim(report).length || add_place(check, report, leaks, err);
}

void leak_check_close(LeakCheck *check)
{
    runner_close(&check->runner);
    text_free(&check->program.folder);
}
