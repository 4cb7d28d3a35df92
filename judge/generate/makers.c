#include "generate/makers.h"

#include "run/toolchain/teacher_files.h"
#include "workspace/config/emit.h"

static bool is_among(const Strings *named, const char *path)
{
    FOR_EACH (name, named)
        if (path_within(path, *name))
            return true;
    return false;
}

static bool is_named_by_config(const Config *config, const char *path)
{
    const ProgramSpec *spec;
    bool is_named = false;

    FOR_EACH (problem, &config->problems) {
        is_named |= is_among(&problem->rules.with, path);
        FOR_EACH (line, &problem->tests)
            is_named |= is_among(&line->generator.sources, path);
        for (Role role = 0; role < ROLE_COUNT; role++)
            for (size_t i = 0; (spec = problem_program(problem, role, i)); i++)
                is_named |= is_among(&spec->sources, path);
    }
    return is_named;
}

char *reference_find_renamed(const Roles *roles)
{
    const Config *config = roles->host->config;
    const ProgramSpec *spec = &roles->problem->programs[ROLE_REFERENCE];
    AUTO(Strings) names = {0};
    Error absent;

    if (!spec->place || !spec->sources.count || program_is_here(roles, spec))
        return NULL;
    const char *missing = spec->sources.items[0];
    const Language *language = language_of(&config->languages, missing, false);
    AUTO(Text) parent = path_parent(missing);
    AUTO(Text) folder = path_join(config->folder, parent);
    /* The workspace's own folder may hold anybody's programs. */
    if (!language || !strcmp(parent, ".") || !folder_list(folder, &names, &absent))
        return NULL;
    FOR_EACH (name, &names) {
        AUTO(Text) path = path_join(parent, *name);
        if (language_owns(language, path) && !path_is_litter(*name) &&
            !is_named_by_config(config, path))
            return text_copy(path);
    }
    return NULL;
}

/* A flag under `languages` can change what a program prints. */
static Stamp stamp_as_built(const Roles *roles, Digest digest)
{
    const Node *changes = roles->host->config->language_changes;

    if (*digest.hex && changes && changes->keys.count) {
        AUTO(Json) json = node_to_json(changes);
        AUTO(Text) commands = json_dumps(json, JSON_SORT_KEYS);
        AUTO(Text) both = text_format("%s %s", digest.hex, commands);
        digest = hash_of(str(both));
    }
    return stamp_of(&digest);
}

Stamp input_maker_stamp(const Roles *roles, Role role)
{
    Digest digest = roles_fingerprint(roles, role);
    bool has_program = problem_has(roles->problem, role) ||
                       (role == ROLE_GENERATOR && !roles->problem->has_default_plan);

    return has_program ? stamp_as_built(roles, digest) : stamp_of(&digest);
}

Stamp description_stamp(const Problem *problem)
{
    if (!problem_draws(problem))
        return (Stamp){0};
    Digest digest = description_fingerprint(problem, (Digest){{0}});
    return stamp_of(&digest);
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

    *makers = (AnswerMakers){.has_reference =
                                 program_is_here(roles, &roles->problem->programs[ROLE_REFERENCE])};
    if (makers->has_reference && !roles_read_fingerprint(roles, ROLE_REFERENCE, &reference, err))
        return false;
    makers->stamps.reference = stamp_as_built(roles, reference);
    return !rules_place_files(rules) || stamp_build(rules, makers, err);
}
