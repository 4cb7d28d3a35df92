#include "search/engine/store.h"

#include "generate/makers.h"
#include "grade/results/score.h"
#include "workspace/cases/staging.h"

/* From the files, because the manifest may not know them all. */
static bool stamp_cases(const CaseSet *set, Stamp *stamps, Error *err)
{
    FOR_EACH (item, &set->cases)
        if (!case_stamp_given(set, item, stamps++, err))
            return false;
    return true;
}

/* Anywhere will do without a prefix. Else it must be one that was added there. */
static bool is_in_home(const char *name, const char *prefix)
{
    AUTO(Text) start = prefix ? text_format("%s%s-", prefix, ORIGINS[ORIGIN_HARDEN]) : NULL;

    return !start || text_starts_with(name, start);
}

static const char *name_of_equal(const CaseSet *set, const Stamp *stamps, const Manifest *fresh,
                                 Stamp stamp, const char *prefix)
{
    for (size_t i = 0; i < set->cases.count; i++)
        if (stamp_equal(stamps[i], stamp) && is_in_home(set->cases.items[i].name, prefix))
            return set->cases.items[i].name;
    FOR_EACH (record, &fresh->records)
        if (stamp_equal(record->input, stamp) && is_in_home(record->name, prefix))
            return record->name;
    return NULL;
}

/* Named after the contents, so that additions from two people merge. */
static char *new_name(const CaseSet *set, const Home *home, Origin origin, Stamp stamp)
{
    char *name = text_format("%s%s-%.8s", home->prefix, ORIGINS[origin], stamp.hex);

    while (cases_find(set, name)) {
        AUTO(Text) taken = name;
        name = text_format("%sx", taken);
    }
    return name;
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

bool store_cases(Roles *roles, Origin origin, Addition *additions, size_t count, Error *err)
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
        const Case *item = &addition->certificate->evaluation.item;
        Record record = {.origin = origin, .note = addition->note};
        if (!stamp_blob(&item->input, &record.input, err) ||
            !stamp_blob(&item->answer, &record.answer, err))
            return false;
        const char *known =
            name_of_equal(&set, stamps, &fresh, record.input,
                          origin == ORIGIN_HARDEN ? addition->certificate->home->prefix : NULL);
        record.name = addition->name =
            known ? text_copy(known)
                  : new_name(&set, addition->certificate->home, origin, record.input);
        addition->added = !known;
        if (known)
            continue;
        if (!staging_put(&staging, record.name, ".in", &item->input, err) ||
            !staging_put(&staging, record.name, ".ans", &item->answer, err))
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
    fresh.description = manifest.description;
    fresh.validator = manifest.validator;
    return stamp_answers(roles, &manifest, &fresh.answers, err) &&
           manifest_print(&fresh, &text, err) &&
           staging_put(&staging, MANIFEST_NAME, MANIFEST_EXTENSION, &text, err) &&
           staging_commit(&staging, &(Strings){0}, err);
}
