#include "mutation/hardening.h"

void new_case_free(NewCase *new_case)
{
    attempt_free(&new_case->texts);
    strings_free(&new_case->reasons);
    text_free(&new_case->name);
}

void hardening_free(Hardening *hardening)
{
    FOR_EACH (target, &hardening->targets) {
        text_free(&target->label);
        program_free(&target->program);
        source_free(&target->source);
    }
    FOR_EACH (peak, &hardening->peaks)
        buf_free(&peak->input);
    FOR_EACH (new_case, &hardening->new_cases)
        new_case_free(new_case);
    free(hardening->targets.items);
    free(hardening->peaks.items);
    free(hardening->new_cases.items);
    buf_free(&hardening->input_failing_accepted);
    strings_free(&hardening->slowed);
    mutation_test_free(&hardening->mutation);
    cases_close(&hardening->cases);
}
