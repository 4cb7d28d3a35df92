#include "generate/makers.h"

#include "toolchain/teacher_files.h"

static bool is_reference_here(const Roles *roles)
{
    const ProgramSpec *spec = &roles->problem->programs[ROLE_REFERENCE];

    FOR_EACH (source, &spec->sources) {
        AUTO(Text) path = path_join(spec->place ? roles->host->config->folder : ".", *source);
        if (path_exists(path))
            return true;
    }
    return false;
}

/* A checkout may change a file's line ends. */
static void hash_lines(Hash *hash, Str text)
{
    for (Str line; str_split(&text, '\n', &line);)
        hash_field(hash, str_head(line, line.length -
                                            (line.length && line.data[line.length - 1] == '\r')));
}

static bool stamp_build(const ProgramRules *rules, AnswerMakers *makers, Error *err)
{
    AUTO(Strings) seen = {0};
    Hash hash = hash_start();

    hash_field(&hash, str(rules->input_file));
    hash_field(&hash, str(rules->output_file));
    FOR_EACH (language, rules->known) {
        AUTO(TeacherFiles) files = {0};
        if (seen.count && !rules->include)
            break;
        if (!teacher_files_list(&files, rules, *language, err))
            return false;
        for (size_t i = 0; i < files.paths.count; i++) {
            AUTO(Blob) contents = {0};
            if (path_is_litter(files.names.items[i]) ||
                strings_contain(&seen, files.paths.items[i]))
                continue;
            if (!blob_load(&contents, files.paths.items[i], err))
                return false;
            strings_add(&seen, files.paths.items[i]);
            hash_field(&hash, str(files.names.items[i]));
            hash_lines(&hash, blob_view(&contents));
            makers->has_data |= !is_source_name(rules->known, files.names.items[i]);
        }
    }
    Digest digest = hash_finish(&hash);
    makers->stamps.build = stamp_of(&digest);
    return true;
}

bool answer_makers_find(const Roles *roles, AnswerMakers *makers, Error *err)
{
    const ProgramRules *rules = &roles->problem->rules;
    Digest reference = {{0}};

    *makers = (AnswerMakers){.has_reference = is_reference_here(roles)};
    if (makers->has_reference && !roles_read_fingerprint(roles, ROLE_REFERENCE, &reference, err))
        return false;
    makers->stamps.reference = stamp_of(&reference);
    return !rules_place_files(rules) || stamp_build(rules, makers, err);
}
