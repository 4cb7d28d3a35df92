#include "run/trial/verdict.h"

#include <string.h>

static const struct {
    const char *code, *title, *folder;
} VERDICTS[VERDICT_COUNT] = {
    [VERDICT_AC] = {"AC", "Accepted", "accepted"},
    [VERDICT_WA] = {"WA", "Wrong answer", "wrong_answer"},
    [VERDICT_TLE] = {"TLE", "Time limit exceeded", "time_limit_exceeded"},
    [VERDICT_MLE] = {"MLE", "Memory limit exceeded", "memory_limit_exceeded"},
    [VERDICT_OLE] = {"OLE", "Output limit exceeded", "output_limit_exceeded"},
    [VERDICT_RE] = {"RE", "Run-time error", "run_time_error"},
    [VERDICT_CE] = {"CE", "Compile error", "compile_error"},
    [VERDICT_JE] = {"JE", "Judge error", NULL},
    [VERDICT_SK] = {"SK", "Skipped", NULL},
};

const char *verdict_code(Verdict verdict)
{
    return VERDICTS[verdict].code;
}

const char *verdict_title(Verdict verdict)
{
    return VERDICTS[verdict].title;
}

bool verdict_of_folder(const char *name, Verdict *verdict)
{
    for (*verdict = VERDICT_AC; *verdict < VERDICT_COUNT; ++*verdict)
        if (VERDICTS[*verdict].folder && !strcmp(VERDICTS[*verdict].folder, name))
            return true;
    return false;
}

bool verdict_of_code(const char *code, Verdict *verdict)
{
    for (*verdict = VERDICT_AC; code && *verdict < VERDICT_COUNT; ++*verdict)
        if (!strcmp(VERDICTS[*verdict].code, code))
            return true;
    return false;
}
