#include "search/diagnosis/catalogue.h"

#include "description/generate/generate.h"
#include "grade/submission/programs.h"
#include "run/problem/load_case.h"
#include "search/engine/editor.h"
#include "search/engine/sources.h"

/* Probes stay in memory, and every known solution may run on each. */
enum { LARGEST_PROBE = 32 * KIB, MOST_STORED = 400 };
/* Fresh probes: fewer where each costs two processes. */
enum { KIT_PROBES = 150, OTHER_PROBES = 30 };

/* The rest of the first line that has "Hint:" in it. */
static char *find_hint(const Source *source)
{
    FOR_EACH (file, &source->files) {
        const char *found = strstr(buf_text(&file->text), "Hint:");
        if (!found)
            continue;
        found += strlen("Hint:");
        Str hint = str_trim((Str){found, strcspn(found, "\n")});
        if (str_is(str_skip(hint, hint.length - MIN(hint.length, 2)), "*/"))
            hint = str_trim(str_head(hint, hint.length - 2));
        return str_copy(hint);
    }
    return text_copy("");
}

/* Files with one stem are one mistake in several languages, and the quickest speaks for all. */
static void drop_translations(const Submissions *found, Submissions *known)
{
    FOR_EACH (candidate, found) {
        AUTO(Text) stem = path_stem(candidate->path);
        bool outranked = false;
        FOR_EACH (other, found) {
            AUTO(Text) other_stem = path_stem(other->path);
            bool quick = language_can(other->language, ABILITY_QUICK_START);
            bool is_as_quick = quick == language_can(candidate->language, ABILITY_QUICK_START);
            outranked |= !strcmp(stem, other_stem) && (is_as_quick ? other < candidate : quick);
        }
        if (!outranked)
            PUSH(known, submission_copy(candidate));
    }
}

bool catalogue_find(Submissions *found, Roles *roles, Error *err)
{
    AUTO(Submissions) crashing = {0};

    if (!submissions_find_filed(found, roles, "wrong_answer", err) ||
        !submissions_find_filed(&crashing, roles, "run_time_error", err))
        return false;
    /* One crash looks much like another, so only those that the setter describes are named. */
    FOR_EACH (candidate, &crashing) {
        AUTO(Source) source = {0};
        if (!submission_source(candidate, &source, err))
            return false;
        AUTO(Text) hint = find_hint(&source);
        if (*hint)
            PUSH(found, submission_copy(candidate));
    }
    return true;
}

/* NAME.WORD.c is a variant of NAME.c. It takes that one's name, and its hint if it has none. */
static void name_variants(Catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->names.count; i++) {
        char **name = &catalogue->names.items[i], **hint = &catalogue->hints.items[i];
        Str start = {*name, strcspn(*name, ".")};
        for (size_t main = 0; main < catalogue->names.count && (*name)[start.length]; main++) {
            if (!str_is(start, catalogue->names.items[main]))
                continue;
            (*name)[start.length] = '\0';
            if (!**hint) {
                free(*hint);
                *hint = text_copy(catalogue->hints.items[main]);
            }
        }
    }
}

static bool load_known(Catalogue *catalogue, Error *err)
{
    Roles *roles = catalogue->oracle.roles;
    AUTO(Submissions) found = {0};
    AUTO(Submissions) chosen = {0};

    if (!catalogue_find(&found, roles, err))
        return false;
    drop_translations(&found, &chosen);
    if (!assessments_build(&catalogue->built, &chosen, roles->host, err))
        return false;
    FOR_EACH (known, &catalogue->built) {
        AUTO(Source) source = {0};
        if (!known->program.folder)
            continue;
        if (!submission_source(&known->submission, &source, err))
            return false;
        PUSH(&catalogue->names, path_stem(known->submission.path));
        PUSH(&catalogue->hints, find_hint(&source));
        PUSH(&catalogue->known, subject_of(roles, &known->program, roles->problem->limits));
    }
    name_variants(catalogue);
    return true;
}

static bool has_input(const Probes *probes, Str input)
{
    FOR_EACH (probe, probes)
        if (str_equal(blob_head(&probe->item.input), input))
            return true;
    return false;
}

void probes_keep(Probes *probes, const Catalogue *catalogue, const Case *item, size_t stored)
{
    Probe probe = {.stored = stored};

    if (item->input.size > LARGEST_PROBE || item->answer.size > LARGEST_PROBE)
        return;
    probe.known_runs = allocate(catalogue->known.count, sizeof(KnownRun));
    case_copy(&probe.item, item);
    PUSH(probes, probe);
}

/* With its answer, if it is valid, small and new. */
static bool probes_add(Probes *probes, Catalogue *catalogue, Evaluation *made, Error *err)
{
    Str input = blob_head(&made->item.input);

    if (input.length > LARGEST_PROBE || has_input(probes, input) ||
        has_input(&catalogue->stored, input) || has_input(&catalogue->generated, input))
        return true;
    if (!oracle_validate(&catalogue->oracle, made, err) ||
        !oracle_solve(&catalogue->oracle, made, err))
        return false;
    if (!made->item.lacks_answer)
        probes_keep(probes, catalogue, &made->item, NO_CASE);
    return true;
}

static bool add_stored(Catalogue *catalogue, const CaseSet *cases, Error *err)
{
    AUTO(Case) loaded = {0};

    for (size_t i = 0; i < cases->cases.count; i += 1 + cases->cases.count / MOST_STORED) {
        const StoredCase *item = &cases->cases.items[i];
        if (!item->answer)
            continue;
        if (!case_load(catalogue->oracle.roles, cases, item, &loaded, err))
            return false;
        probes_keep(&catalogue->stored, catalogue, &loaded, i);
    }
    return true;
}

static int probe_order(const void *a, const void *b)
{
    const Blob *first = &((const Probe *)a)->item.input, *second = &((const Probe *)b)->item.input;

    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    return strcmp(buf_text(&first->head), buf_text(&second->head));
}

bool catalogue_generate(Catalogue *catalogue, int64_t count, Error *err)
{
    const Problem *problem = catalogue->oracle.problem;
    AUTO(Stream) stream = {0};
    AUTO(Evaluation) made = {0};

    if (!stream_open(&stream, &catalogue->oracle, 0, err))
        return false;
    for (int64_t i = 0; i < count; i++) {
        Recipe recipe = stream_recipe(&stream, i);
        if (problem_draws(problem) &&
            recipe.size > size_for_reach(problem->described, LARGEST_PROBE / 16))
            continue;
        if (!input_from_recipe(&catalogue->oracle, recipe, &made, err) ||
            !probes_add(&catalogue->generated, catalogue, &made, err))
            return false;
    }
    SORT(&catalogue->generated, probe_order);
    return true;
}

static bool is_served(const Roles *roles, Role role)
{
    const RoleProgram *program = roles_prepared(roles, role);

    return program && program->source.kit;
}

bool catalogue_open(Catalogue *catalogue, Roles *roles, const CaseSet *cases, Error *err)
{
    const Problem *problem = roles->problem;

    catalogue->oracle = oracle_of(roles);
    if (!load_known(catalogue, err) ||
        (catalogue->known.count && !add_stored(catalogue, cases, err)))
        return false;
    SORT(&catalogue->stored, probe_order);
    if (!catalogue->known.count || !problem_generates(problem) ||
        !problem_has(problem, ROLE_REFERENCE) || !cases_take_streams(cases))
        return true;
    if (!roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err))
        return false;
    bool is_cheap = (problem_draws(problem) || is_served(roles, ROLE_GENERATOR)) &&
                    is_served(roles, ROLE_REFERENCE);
    return catalogue_generate(catalogue, is_cheap ? KIT_PROBES : OTHER_PROBES, err);
}

static void forget_grown(Catalogue *catalogue)
{
    FOR_EACH (probes, &catalogue->grown)
        probes_free(&probes->probes);
    catalogue->grown.count = 0;
}

bool catalogue_grow(Catalogue *catalogue, const Probe *const *parents, size_t count, size_t wanted,
                    const Probes **grown, Error *err)
{
    enum { MOST_GROWN = 64 }; /* More than a class has distinct mistakes. */
    Hash hash = hash_start();

    hash_number(&hash, (int64_t)wanted);
    for (size_t i = 0; i < count; i++)
        hash_field(&hash, blob_head(&parents[i]->item.input));
    Digest key = hash_finish(&hash);
    FOR_EACH (known, &catalogue->grown) {
        *grown = &known->probes;
        if (digest_equal(&known->parents, &key))
            return true;
    }
    if (catalogue->grown.count == MOST_GROWN)
        forget_grown(catalogue);
    PUSH(&catalogue->grown, (GrownProbes){.parents = key});
    Probes *probes = &catalogue->grown.items[catalogue->grown.count - 1].probes;
    *grown = probes;
    for (size_t i = 0; i < count && catalogue->oracle.has_answers; i++) {
        AUTO(Strings) children = {0};
        AUTO(Evaluation) made = {.item.settings = parents[i]->item.settings};
        if (case_is_stream(&parents[i]->item) &&
            !editor_edit(&catalogue->oracle, EDIT_VARY, &parents[i]->item.input, (int64_t)i,
                         (int64_t)(wanted / count), &children, err))
            return false;
        FOR_EACH (child, &children) {
            evaluation_derive(&made, &made, str(*child));
            if (!probes_add(probes, catalogue, &made, err))
                return false;
        }
    }
    return true;
}

bool catalogue_outcome(Catalogue *catalogue, size_t known, const Probe *probe, Outcome *outcome,
                       Error *err)
{
    Outcome *seen = &probe->known_runs[known].outcome;

    if (seen->verdict == VERDICT_NONE &&
        !subject_outcome(&catalogue->known.items[known], RUN_QUICK, &probe->item, seen, err))
        return false;
    *outcome = *seen;
    return true;
}

bool catalogue_mirrors_agree(Catalogue *catalogue, size_t known, const Probe *probe, bool *agree,
                             Error *err)
{
    KnownRun *run = &probe->known_runs[known];
    AUTO(Strings) mirrors = {0};
    AUTO(Case) turned = {.settings = probe->item.settings};
    Outcome outcome;

    if (run->mirrors == MIRRORS_UNTRIED && case_is_stream(&probe->item) &&
        !editor_edit(&catalogue->oracle, EDIT_MIRROR, &probe->item.input, 0, MOST_MIRRORS, &mirrors,
                     err))
        return false;
    blob_set(&turned.answer, blob_head(&probe->item.answer));
    for (size_t i = 0; i < mirrors.count && run->mirrors != MIRRORS_DIFFER; i++) {
        blob_set(&turned.input, str(mirrors.items[i]));
        if (!subject_outcome(&catalogue->known.items[known], RUN_QUICK, &turned, &outcome, err))
            return false;
        if (!outcomes_alike(&outcome, &run->outcome))
            run->mirrors = MIRRORS_DIFFER;
    }
    *agree = run->mirrors != MIRRORS_DIFFER;
    run->mirrors = *agree ? MIRRORS_AGREE : MIRRORS_DIFFER;
    return true;
}

void probes_free(Probes *probes)
{
    FOR_EACH (probe, probes) {
        case_free(&probe->item);
        free(probe->known_runs);
    }
    free(probes->items);
}

void catalogue_rest(Catalogue *catalogue)
{
    FOR_EACH (known, &catalogue->known)
        subject_close(known);
}

void catalogue_close(Catalogue *catalogue)
{
    catalogue_rest(catalogue);
    free(catalogue->known.items);
    forget_grown(catalogue);
    free(catalogue->grown.items);
    probes_free(&catalogue->stored);
    probes_free(&catalogue->generated);
    strings_free(&catalogue->names);
    strings_free(&catalogue->hints);
    assessments_free(&catalogue->built);
    oracle_close(&catalogue->oracle);
}
