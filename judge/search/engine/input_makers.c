#include "search/engine/input_makers.h"

#include "base/interrupt.h"
#include "description/parse.h"

/* Below this percentage of accepted draws, a home gets a description of its own. */
enum { FAIR_ACCEPTANCE = 50 };

/* Those of the home; or of the homes that no other one covers, the widest first. */
static SettingsList choose_settings(InputMakers *makers, const Sounding *sounding)
{
    SettingsList choices = {0};

    FOR_EACH (home, &makers->oracle->homes)
        if (!makers->home)
            ARENA_PUSH(&makers->arena, &choices, home->settings);
    if (!choices.count)
        ARENA_PUSH(&makers->arena, &choices,
                   makers->home ? makers->home->settings : makers->stream.mix.settings);
    sounding_keep_widest(sounding, &choices);
    return choices;
}

/* For one home they are its own, and the small ones of others, which may be valid there too. */
static void choose_stored(InputMakers *makers)
{
    SizedCases all = cases_by_size(makers->oracle->problem, makers->cases, &makers->arena);

    FOR_EACH (item, &all) {
        SizedCase chosen = {item->stored, item->size, makers->settings};
        FOR_EACH (home, &makers->oracle->homes)
            if (!makers->home && case_settings_equal(&home->settings, &item->settings))
                chosen.settings = home->settings;
        if (!makers->home || item->size <= LARGEST_KEPT / 8 ||
            case_settings_validate_alike(&item->settings, &makers->settings))
            ARENA_PUSH(&makers->arena, &makers->stored, chosen);
    }
}

static void choose_lines(InputMakers *makers)
{
    const Problem *problem = makers->oracle->problem;

    FOR_EACH (line, &problem->tests) {
        AUTO(Text) name = text_format(line->names_case ? "%s" : "%s-001", line->name);
        CaseSettings settings = problem_case_settings(problem, name);
        if (line->generator.sources.count && entry_varies(line) &&
            (!makers->home || case_settings_validate_alike(&settings, &makers->settings)))
            ARENA_PUSH(&makers->arena, &makers->generated, line);
    }
}

/* It may be NULL. */
static bool add_drawing(InputMakers *makers, Drawing *drawing, CaseSettings settings)
{
    if (!drawing)
        return false;
    drawing->mix.settings = settings;
    ARENA_PUSH(&makers->arena, &makers->drawings, drawing);
    ARENA_PUSH(&makers->arena, &makers->mixes, &drawing->mix);
    return true;
}

/* The problem's description, with the rules of the home's groups. */
static void add_described(InputMakers *makers)
{
    const Problem *problem = makers->oracle->problem;
    AUTO(Buf) rules = {0};

    FOR_EACH (group, &problem->groups)
        if ((makers->settings.ruled_groups & problem->ruled_groups) >>
                (group - problem->groups.items) &
            1)
            buf_printf(&rules, "%s\n", group->where->text);
    if (rules.length)
        add_drawing(makers,
                    drawing_open(problem->described->description->text, buf_text(&rules), 0),
                    makers->settings);
    else if (problem_draws(problem))
        ARENA_PUSH(&makers->arena, &makers->mixes, &makers->stream.mix);
    if (!rules.length && makers->mixes.count)
        add_drawing(makers, drawing_open_as_graph(problem->described, 0), makers->settings);
}

static bool choose_descriptions(InputMakers *makers, const Sounding *sounding,
                                const SettingsList *widest, Error *err)
{
    const Problem *problem = makers->oracle->problem;
    bool can_infer = makers->stored.count && problem_has(problem, ROLE_VALIDATOR) &&
                     !problem_has(problem, ROLE_EDITOR),
         is_narrow = can_infer && makers->home && !sounding_allows_all(sounding, makers->settings);
    AUTO(Buf) text = {0};

    for (size_t i = 0; can_infer && i < MIN(widest->count, MOST_SOUNDED_HOMES); i++) {
        CaseSettings settings = widest->items[i];
        bool is_for_all = !is_narrow && widest->count == 1;
        /* Groups such as n = 7 and n = 15 have no widest, and each needs a description. */
        bool is_needed =
            is_narrow || !problem_edits(problem) ||
            (!is_for_all &&
             (!problem->described ||
              sounding_acceptance(sounding, settings, problem->described) < FAIR_ACCEPTANCE));
        if (is_needed && sounding_describe(sounding, settings, is_for_all, &text, err))
            add_drawing(makers, drawing_open(buf_text(&text), NULL, 0), settings);
    }
    makers->infers = makers->drawings.count;
    makers->guess.has_strict_validators = can_infer && sounding_strictness(sounding) == STRICT;
    makers->guess.plan = makers->infers && widest->count == 1
                             ? makers->drawings.items[0]->problem.described
                             : problem->described;
    if (problem->described && (makers->drawings.count < widest->count || !problem->is_guessed))
        add_described(makers);
    return !interrupt_pending() || error_interrupted(err);
}

static const char *name_means(InputMakers *makers)
{
    const Problem *problem = makers->oracle->problem;
    AUTO(Strings) means = {0};

    if (makers->has_stream || makers->generated.count)
        strings_add(&means, makers->has_stream ? "its generator" : "its generators");
    if (makers->mixes.count)
        strings_add(&means, makers->infers || (problem->is_guessed && !problem->is_from_statement)
                                ? "a description inferred from its cases"
                            : problem->is_from_statement ? "a description read from its statement"
                                                         : "its description");
    if (makers->edits)
        strings_add(&means, means.count ? "and edits" : "edits of its cases");
    return arena_keep(&makers->arena, strings_join(&means, ", "));
}

bool input_makers_choose(InputMakers *makers, int64_t seed, Error *err)
{
    Oracle *oracle = makers->oracle;
    const Problem *problem = oracle->problem;
    const Sounding sounding = {oracle->roles, makers->cases, oracle->ask_validators};

    if (!stream_open(&makers->stream, oracle, seed, err))
        return false;
    makers->widest = choose_settings(makers, &sounding);
    makers->settings = makers->stream.mix.settings = makers->widest.items[0];
    makers->has_stream = problem_has(problem, ROLE_GENERATOR);
    choose_stored(makers);
    if (!makers->has_stream)
        choose_lines(makers);
    if (!choose_descriptions(makers, &sounding, &makers->widest, err))
        return false;
    makers->edits =
        (oracle_edits(oracle) || makers->guess.plan || makers->guess.has_strict_validators) &&
        (makes_fresh(makers) || makers->stored.count);
    makers->means = name_means(makers);
    return makes_fresh(makers) || makers->edits ||
           error_usage(
               err, "%s has no `input` and no generator, and %s", problem->name,
               !oracle_knows_validity(oracle) ? "no validator to tell that a new input is valid"
               : !makers->stored.count
                   ? "no cases to edit"
                   : "no description fits its cases. Its validators accept damaged inputs, so they "
                     "cannot tell which edits are valid");
}

void input_makers_free(InputMakers *makers)
{
    FOR_EACH (drawing, &makers->drawings)
        drawing_close(*drawing);
    stream_close(&makers->stream);
    parents_free(&makers->parents);
    arena_free(&makers->arena);
}
