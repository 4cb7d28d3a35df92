#include "run/problem/plain.h"

#include <signal.h>
#include <sys/wait.h>

/* Exceptions that no output excuses, and those that an unreadable one raises. */
#define OWN_FAULTS                                                                               \
    "^(Name|UnboundLocal|Attribute|Type|Import|ModuleNotFound|FileNotFound|IsADirectory|Syntax|" \
    "Recursion|Memory|ZeroDivision|Reference|Permission)Error|FileNotFoundException|"            \
    "ClassNotFound|StackOverflowError|ENOENT"
#define STUMBLES                                                                       \
    "^((Value|Index|Key|EOF|UnicodeDecode)Error|StopIteration)|(NumberFormat|NoSuchEl" \
    "ement|InputMismatch|OutOfBounds|NullPointer)Exception|^terminate called"

/* At the start of a line, in lower case. The second kind could also be a remark. */
#define CLEAR_NO "^[^[:alnum:]]*(wa|wrong|incorrect|invalid|rejected)([^[:alnum:]_]|$)"
#define LIKELY_NO                                                                     \
    "^[^[:alnum:]]*(fail(ed)?|error|bad|not|mismatch|differ[a-z]*)([^[:alnum:]_]|$)|" \
    "^(no|ng|false|0|0\\.0+|-1)[.!]?$|: *(wa|wrong|incorrect)([^[:alnum:]_]|$)"

static bool has_line(Str text, const char *pattern, bool in_lower_case)
{
    enum { LOOKED_AT = 4 * KIB };
    Str rest = str_skip(text, text.length - MIN(text.length, LOOKED_AT)), line;

    while (str_split(&rest, '\n', &line)) {
        AUTO(Text) copy = str_copy(str_trim(line));
        if (in_lower_case)
            text_to_lower_case(copy);
        if (text_matches(copy, pattern))
            return true;
    }
    return false;
}

/* Compiling a pattern costs more than a run, and a program mostly says the same. */
static bool says_no(const RoleProgram *self, const char *words)
{
    static char harmless[64];
    const char *pattern = self->spec->convention ? CLEAR_NO : CLEAR_NO "|" LIKELY_NO;

    if (!*words || !strcmp(words, harmless))
        return false;
    if (has_line(str(words), pattern, true))
        return true;
    if (strlen(words) < sizeof harmless)
        memcpy(harmless, words, strlen(words) + 1);
    return false;
}

/* Takes out a terminal's colour codes. */
static void drop_colours(char *text)
{
    char *to = text;

    for (const char *at = text; *at; at++) {
        size_t codes = at[0] == '\033' && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;:") : 0;
        if (codes && at[codes] == 'm')
            at += codes;
        else
            *to++ = *at;
    }
    *to = '\0';
}

char *plain_last_words(const RoleProgram *self)
{
    enum { SHOWN = 600 };
    Str log = str_trim(run_log(&self->runner.facts)), last = log, line;
    Str printed = str_head(str_trim(blob_head(&self->runner.output)), SHOWN);
    Str code = {0};

    if (!str_contains(log, "Traceback (most recent call last)")) {
        AUTO(Text) both =
            text_format("%.*s%s%.*s", STR_ARGS(printed), printed.length && log.length ? "\n" : "",
                        STR_ARGS(str_head(log, SHOWN)));
        drop_colours(both);
        return program_reword(&self->program, both);
    }
    for (Str rest = log; str_split(&rest, '\n', &line); last = line)
        if (str_take_prefix(&(Str){line.data, line.length}, "  File "))
            code = (Str){line.data, (size_t)(log.data + log.length - line.data)};
    AUTO(Text) end = str_copy(str_head(str_trim(code.length ? code : last), SHOWN));
    return program_reword(&self->program, end);
}

bool plain_read_ending(const RoleProgram *self, PlainEnding *ending, Error *err)
{
    const RunFacts *facts = &self->runner.facts;
    AUTO(Text) words = plain_last_words(self);
    Str log = run_log(facts);

    *ending = PLAIN_YES;
    if (run_exited_with(facts, 0))
        return !says_no(self, words) ||
               error_usage(err,
                           "it says \"%.200s\" and yet exits with 0, which by --convention plain "
                           "means that all is well; have it exit with 1 there",
                           words);
    if (facts->stop || run_lacked_a_process(facts) ||
        (WIFSIGNALED(facts->status) && WTERMSIG(facts->status) != SIGABRT) ||
        has_line(log, OWN_FAULTS, false))
        return role_program_failure(self, err);
    if (run_exited_with(facts, ICPC_YES) || run_exited_with(facts, ICPC_NO))
        return error_usage(err, "it exits with %d, as by --convention icpc, but is called as plain",
                           WEXITSTATUS(facts->status));
    *ending =
        has_line(log, STUMBLES, false) && !strstr(words, "  raise ") ? PLAIN_STUMBLE : PLAIN_NO;
    return true;
}
