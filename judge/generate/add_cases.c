#include "generate/add_cases.h"

#include "cases/staging.h"
#include "generate/makers.h"
#include "problem/validator.h"
#include "results/score.h"

/* From the files, because the manifest may not know them all. */
static bool stamp_cases(const CaseSet *set, Stamp *stamps, Error *err)
{
    FOR_EACH (item, &set->cases)
        if (!case_stamp_given(set, item, stamps++, err))
            return false;
    return true;
}

static const char *name_of_equal(const CaseSet *set, const Stamp *stamps, const Manifest *fresh,
                                 Stamp stamp)
{
    for (size_t i = 0; i < set->cases.count; i++)
        if (stamp_equal(stamps[i], stamp))
            return set->cases.items[i].name;
    FOR_EACH (record, &fresh->records)
        if (stamp_equal(record->input, stamp))
            return record->name;
    return NULL;
}

/* Named after the contents, so that additions from two people merge. */
static char *new_name(const CaseSet *set, Origin origin, Stamp stamp)
{
    char *name = text_format("%s-%.8s", ORIGINS[origin], stamp.hex);

    while (cases_find(set, name)) {
        AUTO(Text) taken = name;
        name = text_format("%sx", taken);
    }
    return name;
}

/* The input may come from a case that an override gives wider bounds. */
static bool check_as_stored(Roles *roles, Addition *addition, Error *err)
{
    const Case renamed = {addition->item->input,
                          .settings = problem_case_settings(roles->problem, addition->name)};
    AUTO(Validation) validation = {0};

    if (!roles_validate(roles, &renamed, false, &validation, err))
        return false;
    addition->added = validation.valid;
    if (validation.valid)
        return true;
    host_warn(roles->host,
              "the input is not saved, because %s would be invalid without its `overrides`: %s",
              addition->name, buf_text(&validation.said));
    text_free(&addition->name);
    return true;
}

/* Once two references have made answers, neither may vouch for the set. */
static bool stamp_answers(const Roles *roles, const Manifest *before, AnswerStamps *stamps,
                          Error *err)
{
    AnswerMakers makers;

    if (!answer_makers_find(roles, &makers, err))
        return false;
    *stamps = before->records.count ? before->answers : makers.stamps;
    if (!stamp_equal(stamps->reference, makers.stamps.reference) ||
        (*stamps->build.hex && !stamp_equal(stamps->build, makers.stamps.build)))
        stamps->reference = (Stamp){0};
    return true;
}

bool cases_add(Roles *roles, Origin origin, Addition *additions, size_t count, Error *err)
{
    const char *folder = roles->problem->cases;
    AUTO(CaseSet) set = {0};
    AUTO(Staging) staging = {0};
    AUTO(Manifest) manifest = {0};
    AUTO(Manifest) fresh = {0};
    AUTO(Blob) text = {0};

    if (!cases_open(&set, folder, CASES_WRITE, roles->host->observer, err) ||
        !manifest_read(&manifest, folder, err))
        return false;
    Stamp *stamps = arena_allocate(&fresh.arena, set.cases.count, sizeof(Stamp));
    if (!stamp_cases(&set, stamps, err) || !staging_open(&staging, folder, err))
        return false;
    for (Addition *addition = additions; addition < additions + count; addition++) {
        Record record = {.origin = origin, .note = addition->note};
        if (!stamp_blob(&addition->item->input, &record.input, err) ||
            !stamp_blob(&addition->item->answer, &record.answer, err))
            return false;
        const char *known = name_of_equal(&set, stamps, &fresh, record.input);
        record.name = addition->name =
            known ? text_copy(known) : new_name(&set, origin, record.input);
        if (!known && !check_as_stored(roles, addition, err))
            return false;
        if (!addition->added)
            continue;
        if (!staging_put(&staging, record.name, ".in", &addition->item->input, err) ||
            !staging_put(&staging, record.name, ".ans", &addition->item->answer, err))
            return false;
        PUSH(&fresh.records, record);
    }
    if (!fresh.records.count)
        return true;
    if (case_is_unscored(roles->problem, fresh.records.items[0].name))
        host_warn(roles->host, "failing a new case will cost no points until a group has \"%s-*\"",
                  ORIGINS[origin]);
    FOR_EACH (old, &manifest.records)
        if (cases_find(&set, old->name) || origin_is_planned(old->origin))
            PUSH(&fresh.records, *old);
    fresh.generator = manifest.generator;
    fresh.validator = manifest.validator;
    return stamp_answers(roles, &manifest, &fresh.answers, err) &&
           manifest_print(&fresh, &text, err) &&
           staging_put(&staging, MANIFEST_NAME, MANIFEST_EXTENSION, &text, err) &&
           staging_commit(&staging, &(Strings){0}, err);
}
