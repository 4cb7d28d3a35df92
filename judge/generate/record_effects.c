#include "generate/record_effects.h"

#include "run/toolchain/teacher_files.h"
#include "workspace/config/values.h"

#include <sys/wait.h>
#include <unistd.h>

/* What needs no saying is left out: the usual status, silence, and files that are as they were. */
static void take_effects(const Problem *problem, const Case *item, Runner *reference,
                         CaseExtras *done)
{
    const ProgramRules *rules = &problem->rules;

    done->status = WEXITSTATUS(reference->facts.status);
    blob_copy(&done->errors, &reference->errors);
    case_files_drop_unchanged(&reference->left, &item->extras.files);
    FOR_EACH (file, &reference->left) {
        if (str_is(str(rules->input_file), file->name) ||
            str_is(str(rules->output_file), file->name) ||
            teacher_files_have(rules, reference->program->language, file->name))
            continue;
        PUSH(&done->expected, (CaseFile){.name = text_copy(file->name)});
        blob_copy(&done->expected.items[done->expected.count - 1].contents, &file->contents);
    }
    done->kinds = (unsigned)(rules->status != STATUS_ANY && done->status != rules->status)
                      << EXTRA_STATUS |
                  (unsigned)(done->errors.size > 0) << EXTRA_ERRORS |
                  (unsigned)(done->expected.count > 0) << EXTRA_EXPECTED;
}

static bool put_effect(const Staging *staging, const char *name, const CaseExtras *done,
                       ExtraKind kind, Error *err)
{
    AUTO(Text) number = text_format("%d\n", done->status);
    AUTO(Blob) status = {0};

    blob_set(&status, str(number));
    if (kind != EXTRA_EXPECTED)
        return staging_put(staging, name, EXTRA_EXTENSIONS[kind],
                           kind == EXTRA_STATUS ? &status : &done->errors, err);
    FOR_EACH (file, &done->expected) {
        AUTO(Text) rest = text_format("%s/%s", EXTRA_EXTENSIONS[kind], file->name);
        if (!staging_put(staging, name, rest, &file->contents, err))
            return false;
    }
    return true;
}

bool effects_record(const Problem *problem, const Case *item, Runner *reference,
                    const Staging *staging, const char *name, RecordedEffects *recorded, Error *err)
{
    AUTO(CaseExtras) done = {0};

    take_effects(problem, item, reference, &done);
    for (ExtraKind kind = EXTRA_STATUS; kind < EXTRA_COUNT; kind++) {
        Stamp stored = stamp_extra(&item->extras, kind), fresh = stamp_extra(&done, kind);

        if (stamp_equal(stored, fresh) || !stamp_equal(stored, recorded->stamps[kind]))
            continue;
        recorded->stamps[kind] = fresh;
        recorded->replaced |= 1U << kind;
        if (staging && extras_have(&done, kind) && !put_effect(staging, name, &done, kind, err))
            return false;
    }
    return true;
}

void effects_list_dropped(const CaseSet *set, const Staging *staging, const char *name,
                          unsigned replaced, Strings *dropped)
{
    for (ExtraKind kind = EXTRA_STATUS; kind < EXTRA_COUNT && replaced; kind++) {
        AUTO(Text) path = text_format("%s%s", name, EXTRA_EXTENSIONS[kind]);
        AUTO(CaseFiles) files = {0};
        AUTO(Strings) old = {0};
        Error missing;
        if (!(replaced >> kind & 1))
            continue;
        if (!extra_is_folder(kind) || !case_files_read(&files, set->lock, path, true, &missing))
            strings_add(&old, path);
        FOR_EACH (file, &files)
            PUSH(&old, path_join(path, file->name));
        FOR_EACH (file, &old)
            if (faccessat(staging->folder, *file, F_OK, 0) != 0)
                strings_add(dropped, *file);
    }
}
