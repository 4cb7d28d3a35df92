#include "run/toolchain/check_builds.h"

#include "base/interrupt.h"
#include "run/sandbox/leak_report.h"
#include "run/sandbox/watch_protocol.h"
#include "run/toolchain/forbidden.h"

#include <sys/stat.h>

/* One more build from the same command. It is unoptimised unless it links only when optimised, as a
 * program does that has a function with a plain `inline`. */
static bool build_again(Host *host, Box *box, const CompilerJob *job, const Strings *dropped,
                        const Strings *added, Error *err)
{
    AUTO(CompilerJob) again = {0};
    AUTO(Buf) complaint = {0};
    bool lasting;

    strings_add_all(&again.command, &job->command);
    command_drop_words(&again.command,
                       STRINGS("-fsanitize*", "-fno-sanitize*", "-Werror*", "-pedantic-errors",
                               "-flto*", "-s", "-static", ".fork-server.o", (WATCH_LINK_OPTION)));
    command_drop_words(&again.command, dropped);
    strings_add_all(&again.command, added);
    /* With version 5, binutils take an included file's lines for those of the one that includes it.
     */
    strings_add_all(&again.command, STRINGS("-gdwarf-4", "-g2", "-w"));
    const Strings *levels = STRINGS("-O0", "-O2");
    FOR_EACH (level, levels) {
        strings_add(&again.command, *level);
        buf_resize(&complaint, 0);
        if (!compiler_run(box, &again, &host->config->compile_limits, &complaint, &lasting, err))
            return false;
        if (!complaint.length)
            return true;
    }
    return error_judge(err, "it compiles, but not for the problem's checks:\n%s",
                       buf_text(&complaint));
}

/* #pragma GCC optimize, or the attribute, would inline the calls away. Misspelt, it is ignored. */
static bool build_for_calls(Host *host, const Source *source, Box *box, const CompilerJob *job,
                            Error *err)
{
    FOR_EACH (file, &source->files) {
        AUTO(Text) path = box_scratch_path(box, file->name);
        AUTO(Buf) placed = {0};
        if (!strstr(buf_text(&file->text), "optimize"))
            continue;
        if (!file_read(path, 2 * (size_t)SOURCE_MOST_BYTES, &placed, err))
            return false;
        AUTO(Text) misspelt = text_replace(buf_text(&placed), "optimize", "optimiZe");
        if (!compiler_place_file(box, file->name, str(misspelt), err))
            return false;
    }
    return build_again(host, box, job, STRINGS("-l*", "-pthread", "-Wl,*", "-no-pie", ".support.a"),
                       STRINGS("-r", "-nostdlib", "-fno-builtin", "-U_FORTIFY_SOURCE",
                               "-D__NO_CTYPE", "-ffunction-sections", "-o", CALLS_OBJECT),
                       err);
}

static bool build_for_leaks(Host *host, Box *box, const CompilerJob *job, const Strings *linking,
                            Error *err)
{
    AUTO(Strings) added = {0};

    mkdirat(box->scratch, LEAKS_FOLDER, 0777);
    strings_add_all(&added, linking);
    strings_add_all(&added, STRINGS("-o", (LEAKS_FOLDER "/program")));
    /* Behind the support, which marks the end of the program's own code. */
    FOR_EACH (word, &job->command)
        if (text_starts_with(*word, "-l"))
            strings_add(&added, *word);
    return build_again(host, box, job, STRINGS("-l*"), &added, err);
}

bool build_for_checks(Host *host, const Source *source, Box *box, const CompilerJob *job,
                      Error *err)
{
    if (source->checks_leaks &&
        !build_for_leaks(host, box, job, STRINGS("-static", (LEAK_WRAPPERS)), err) &&
        (interrupt_pending() || strings_contain(&job->command, "-static") ||
         !build_for_leaks(host, box, job, STRINGS("-no-pie", (LEAK_STAND_INS)), err)))
        return false;
    /* Last, since it changes the sources. */
    return !source->forbidden.count || build_for_calls(host, source, box, job, err);
}
