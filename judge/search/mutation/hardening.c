#include "search/mutation/hardening.h"

#include "search/engine/tuning.h"

void hardening_note_dissent(Hardening *hardening, const Evaluation *disputed)
{
    bool is_about_answer = FAULT_VERDICTS & VERDICT_BIT(evaluation_verdict(disputed));

    if (hardening->dissenter && (hardening_doubts_answers(hardening) || !is_about_answer))
        return;
    evaluation_copy(&hardening->disputed, disputed);
    FOR_EACH (juror, &hardening->jury.jurors)
        if (disputed->run.subject == &juror->subject)
            hardening->dissenter = juror;
}

Failure target_failure(Hardening *hardening, Target *target)
{
    return (Failure){&hardening->oracle, &target->subject, ANY_FAILURE,
                     .excluded = &hardening->stored_inputs, .repeats = CONFIRMATIONS - 1};
}

void new_case_free(NewCase *new_case)
{
    certificate_free(&new_case->certificate);
    strings_free(&new_case->reasons);
    text_free(&new_case->name);
}

void hardening_free(Hardening *hardening)
{
    FOR_EACH (target, &hardening->targets) {
        subject_close(&target->subject);
        evaluation_free(&target->found);
        text_free(&target->label);
        program_free(&target->program);
        source_free(&target->source);
    }
    FOR_EACH (peak, &hardening->peaks)
        evaluation_free(&peak->input);
    FOR_EACH (new_case, &hardening->new_cases)
        new_case_free(new_case);
    free(hardening->targets.items);
    free(hardening->peaks.items);
    free(hardening->new_cases.items);
    evaluation_free(&hardening->disputed);
    evidence_free(&hardening->evidence);
    free(hardening->stored_inputs.items);
    strings_free(&hardening->slowed);
    strings_free(&hardening->passing);
    assessments_free(&hardening->wrong);
    jury_close(&hardening->jury);
    oracle_close(&hardening->oracle);
    mutation_test_free(&hardening->mutation);
    cases_close(&hardening->cases);
}
