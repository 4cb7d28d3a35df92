/* Naming a mistake, among known solutions that are functions. The task is a list's largest value.
 */
#include "harness/harness.h"
#include "harness/lab.h"

#include "search/diagnosis/diagnose.h"

static int64_t largest_among(const Numbers *input, size_t first, size_t end, int64_t start)
{
    for (size_t i = first; i < end; i++)
        start = MAX(start, input->items[i]);
    return start;
}

#define SOLUTION(name, value)                                   \
    static Verdict name(const Numbers *input, int64_t *printed) \
    {                                                           \
        *printed = value;                                       \
        return VERDICT_AC;                                      \
    }

SOLUTION(right, largest_among(input, 1, input->count, INT64_MIN))
SOLUTION(starts_at_zero, largest_among(input, 1, input->count, 0))
SOLUTION(clamps_afterwards, MAX(largest_among(input, 1, input->count, INT64_MIN), 0))
SOLUTION(starts_at_minus_one, largest_among(input, 1, input->count, -1))
SOLUTION(wraps_at_eight, largest_among(input, 1, input->count, INT64_MIN) % 8)
SOLUTION(has_both_mistakes, largest_among(input, 1, input->count, 0) % 8)
SOLUTION(prints_zero, 0 * input->items[0])

static const struct {
    const char *name;
    LabFunction *program, *known[2];
    const char *names[2], *diagnosis;
} DIAGNOSES[] = {
    {"a rewrite", clamps_afterwards, {wraps_at_eight, starts_at_zero}, {"wraps", "zero"}, "zero"},
    {"the other mistake",
     wraps_at_eight,
     {wraps_at_eight, starts_at_zero},
     {"wraps", "zero"},
     "wraps"},
    {"the same inputs, other answers",
     starts_at_minus_one,
     {wraps_at_eight, starts_at_zero},
     {"wraps", "zero"},
     "none"},
    {"two mistakes at once",
     has_both_mistakes,
     {wraps_at_eight, starts_at_zero},
     {"wraps", "zero"},
     "none"},
    {"wrong on far more", prints_zero, {wraps_at_eight, starts_at_zero}, {"wraps", "zero"}, "none"},
    {"a right program", right, {wraps_at_eight, starts_at_zero}, {"wraps", "zero"}, "none"},
    {"two names for one behaviour",
     starts_at_zero,
     {clamps_afterwards, starts_at_zero},
     {"clamps", "zero"},
     "none"},
    {"a variant is no rival",
     starts_at_zero,
     {clamps_afterwards, starts_at_zero},
     {"zero", "zero"},
     "zero"},
};

TABLE(a_mistake_is_named_only_if_one_known_solution_behaves_like_it, DIAGNOSES)
{
    Lab *lab = lab_open("input: 'n; a[n]; where; 1 <= n <= 6; -20 <= a <= 20'", right);
    LabProgram *program = lab_program(row->program);
    AUTO(Catalogue) catalogue = {.oracle = lab->oracle};
    Diagnosis evidence = {0};
    size_t named;
    Error err;

    for (size_t i = 0; i < COUNT(row->known); i++) {
        PUSH(&catalogue.known, lab_program(row->known[i])->subject);
        strings_add(&catalogue.names, row->names[i]);
    }
    EXPECT_OK(catalogue_generate(&catalogue, 150, &err));
    catalogue.stored = catalogue.generated;
    catalogue.generated = (Probes){0};
    EXPECT_OK(diagnose_subject(&catalogue, &program->subject, NULL, NULL, &named, &evidence, &err));
    assert_string_equal(named == NO_CASE ? "none" : row->names[named], row->diagnosis);
    assert_int_equal(evidence.agreed, evidence.compared);
}
