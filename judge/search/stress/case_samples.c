#include "search/stress/case_samples.h"

#include "run/problem/load_case.h"

#include <sys/stat.h>

static bool make_from_case(void *context, int64_t index, Evaluation *made, Error *err)
{
    CaseSamples *self = context;
    Case *item = &made->item;

    if ((size_t)index >= self->list.count)
        return true;
    evaluation_restart(made);
    made->maker = self->list.items[index].name;
    if (!case_load(self->roles, &self->set, self->list.items[index].stored, item, err))
        return error_wrap(err, "on %s", made->maker);
    item->lacks_answer = case_is_stream(item) && !str_trim(blob_view(&item->answer)).length;
    Str input = blob_view(&item->input);
    return !self->ends_lines || !input.length || input.data[input.length - 1] == '\n' ||
           memchr(input.data, '\0', input.length) || !case_is_stream(item) ||
           self->roles->problem->comparison.exact || blob_append(&item->input, str("\n"), err);
}

static int size_order(const void *a, const void *b)
{
    const CaseSample *first = a, *second = b;
    /* Those that anybody can read stay in the order of their names. */
    int64_t sizes[] = {MAX(first->bytes, KIB), MAX(second->bytes, KIB)};

    return sizes[0] != sizes[1] ? (sizes[0] > sizes[1]) - (sizes[0] < sizes[1])
                                : strverscmp(first->name, second->name);
}

bool case_samples_open(CaseSamples *self, Roles *roles, Error *err)
{
    CaseSet *set = &self->set;

    self->roles = roles;
    if (!roles_open_cases(roles, set, err) ||
        (!roles->problem->rules.with.count && !cases_require_inputs(set, err)))
        return false;
    FOR_EACH (stored, &set->cases) {
        struct stat status = {0};
        if (stored->input)
            fstatat(set->lock, stored->input, &status, 0);
        PUSH(&self->list,
             (CaseSample){stored, text_format("case %s of %s", stored->name, set->folder),
                          status.st_size});
    }
    SORT(&self->list, size_order);
    self->samples = (Samples){{make_from_case, self}, self->list.count};
    /* The dialogues of an interactive problem have been left out. */
    return self->list.count ||
           (roles->problem->unpacked_cases && roles->problem->kind->converses) ||
           cases_require_gradable(set, err);
}

void case_samples_close(CaseSamples *self)
{
    FOR_EACH (sample, &self->list)
        free(sample->name);
    free(self->list.items);
    cases_close(&self->set);
}
