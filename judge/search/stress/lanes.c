#include "search/stress/lanes.h"

#include "search/engine/constants.h"

static void rest(Lanes *lanes)
{
    FOR_EACH (watched, &lanes->watched) {
        guide_close(&watched->guide);
        instrumented_close(&watched->sanitizing.sanitized);
    }
    nearby_close(&lanes->nearby);
}

static void leave(void *context)
{
    Lanes *lanes = context;

    subject_close(lanes->stress->subject);
    if (lanes->stress->panel)
        panel_rest(lanes->stress->panel);
    rest(lanes);
}

static int64_t sanitized_among(const Oracle *oracle, int64_t count)
{
    const RoleProgram *generator = roles_prepared(oracle->roles, ROLE_GENERATOR);

    if (generator && generator->source.kit)
        return FEWEST_KIT_SANITIZED + count / SANITIZED_EVERY;
    int64_t first = MIN(count, FIRST_INPUTS);
    return MIN(FEWEST_SANITIZED, 1 + count) + first / FIRST_SANITIZED_EVERY +
           (count - first) / SANITIZED_EVERY;
}

static void add_watched(Lanes *lanes, Search *search, const Source *source, int64_t seed)
{
    Oracle *oracle = search->oracle;

    PUSH(&lanes->watched, (Watched){guide_of(search, source, seed + (int64_t)lanes->watched.count),
                                    .sanitizing = {search, &lanes->stream,
                                                   .sanitized = instrumented_of(
                                                       oracle->roles, source, BUILD_SANITIZED,
                                                       oracle->problem->limits)}});
}

static void list_watched(Lanes *lanes, Search *search, int64_t seed)
{
    const Stress *stress = lanes->stress;

    if (!stress->panel)
        add_watched(lanes, search, stress->source, seed);
    else
        FOR_EACH (member, &stress->panel->members)
            if (member->source.files.count && !member->is_excused)
                add_watched(lanes, search, &member->source, seed);
    FOR_EACH (watched, &lanes->watched) {
        watched->guide.samples = &stress->samples;
        watched->sanitizing.guide = &watched->guide;
    }
}

static const Source *source_of(const Watched *watched)
{
    return watched->sanitizing.sanitized.source;
}

/* The guide has no answer to judge its own run by, so a panel hears all its inputs. */
static bool watch_guide_for_panel(void *context, Evaluation *step, Score *passed, Error *err)
{
    const Objective *own = &((Watched *)context)->own_watch;
    bool watched = own->score(own->context, step, passed, err);

    *passed = 1;
    return watched;
}

/* The edits go by the answers, which a panel must give first. */
static bool watch_nearby_for_panel(void *context, Evaluation *step, Score *passed, Error *err)
{
    const Lanes *lanes = context;
    Objective split = panel_objective(lanes->stress->panel);

    return split.score(split.context, step, passed, err) &&
           lanes->nearby_watch.score(lanes->nearby_watch.context, step, passed, err);
}

static void add_guide(Lanes *lanes, Watched *watched, int share, Search *search)
{
    Lane lane = guide_lane(&watched->guide, share, INPUTS_BEFORE_GUIDE);

    if (lanes->stress->panel) {
        watched->own_watch = lane.watch;
        lane.watch = (Objective){watch_guide_for_panel, .context = watched};
    }
    PUSH(&search->lanes, lane);
}

static void add_nearby(Lanes *lanes, int64_t seed, Search *search)
{
    const Stress *stress = lanes->stress;
    const RoleProgram *reference = roles_prepared(stress->oracle->roles, ROLE_REFERENCE);
    Nearby *nearby = &lanes->nearby;

    *nearby = (Nearby){stress->oracle, &stress->samples, .seed = seed};
    FOR_EACH (watched, &lanes->watched)
        constants_find_in_any_language(source_of(watched), &nearby->hints);
    if (reference)
        constants_find_in_any_language(&reference->source, &nearby->hints);
    constants_find_in_story(stress->oracle->problem, &nearby->hints);
    Lane lane = nearby_lane(nearby, NEARBY_SHARE, INPUTS_BEFORE_NEARBY);
    if (stress->panel) {
        lanes->nearby_watch = lane.watch;
        lane.watch = (Objective){watch_nearby_for_panel, .context = lanes};
    }
    PUSH(&search->lanes, lane);
}

/* Whether thousands of inputs can be tried in a second. A panel needs two members for that. */
static bool is_cheap(const Stress *stress)
{
    int cheap = 0;

    if (!stress->panel)
        return stress->subject->is_cheap;
    FOR_EACH (member, &stress->panel->members)
        cheap += member->subject.is_cheap && !member->is_excused;
    return cheap > 1;
}

static bool are_all_cheap(const Stress *stress)
{
    bool all = stress->subject->is_cheap;

    if (stress->panel)
        FOR_EACH (member, &stress->panel->members)
            all &= member->subject.is_cheap;
    return all;
}

/* With a generator program, a count is of that program's inputs. */
static bool can_guide(const Watched *watched, const Search *search)
{
    return guide_is_possible(search->oracle, source_of(watched)->language) &&
           (!search->count || problem_draws(search->oracle->problem));
}

static void add_feedback(Lanes *lanes, const StressOptions *options, Search *search)
{
    Oracle *oracle = search->oracle;
    int guides = 0;

    FOR_EACH (watched, &lanes->watched)
        guides += !options->skips_guides && can_guide(watched, search);
    if ((!guides || (lanes->stress->panel && !is_cheap(lanes->stress))) && !search->count &&
        nearby_is_possible(oracle))
        add_nearby(lanes, options->seed, search);
    FOR_EACH (watched, &lanes->watched) {
        if (guides && can_guide(watched, search))
            add_guide(lanes, watched, MAX(GUIDE_SHARE / guides, 1), search);
        if (options->skips_sanitizers || !problem_generates(oracle->problem) ||
            !undefined_is_findable(oracle, source_of(watched)->language))
            continue;
        sanitizing_join(&watched->sanitizing, sanitized_among(oracle, search->count));
        lanes->sanitizes = true;
    }
    if (counting_is_possible(oracle))
        counting_join(&lanes->counting,
                      is_cheap(lanes->stress) ? COUNTING_SHARE : SLOW_COUNTING_SHARE);
}

bool lanes_open(Lanes *lanes, Stress *stress, const StressOptions *options, Search *search,
                Error *err)
{
    *lanes = (Lanes){stress, .stream = {.blames_generator = true, .works_ahead = true},
                     .counting = {search, .stream = &lanes->stream}};
    search->leave = leave;
    search->context = lanes;
    list_watched(lanes, search, options->seed);
    /* Whatever the options, since a replay has others and must get the same inputs. */
    if (!are_all_cheap(stress) && nearby_is_possible(stress->oracle))
        lanes->stream.tiny_start = TINY_START;
    if (stress->inputs)
        new_inputs_add_lanes(stress->inputs, search);
    else if (!search->lanes.count)
        PUSH(&search->lanes, (Lane){stream_source(&lanes->stream), .share = STREAM_SHARE});
    if (!options->is_plain)
        add_feedback(lanes, options, search);
    return stream_open(&lanes->stream, stress->oracle, options->seed, err);
}

void lanes_collect_undefined(const Lanes *lanes, Evaluations *found)
{
    /* The goals are the search's, so any of them collects for all. */
    if (lanes->sanitizes)
        sanitizing_collect(&lanes->watched.items[0].sanitizing, found);
}

void lanes_close(Lanes *lanes)
{
    rest(lanes);
    free(lanes->watched.items);
    counting_close(&lanes->counting);
    stream_close(&lanes->stream);
}
