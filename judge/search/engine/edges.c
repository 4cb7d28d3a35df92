/* A walk starts at some input. Each step moves one number far enough to change the output, bisects
 * to where it changes, and stays just past that. The first step moves a number that stands
 * nearly alone on its line, as a threshold does, and so comes near a tie. Later ones mostly move
 * single values of a list, which come nearer. */
#include "search/engine/edges.h"

#include "generate/plan.h"

#include <inttypes.h>

enum { STEPS_OF_A_WALK = 8, SCALAR_PERCENT = 35, FAR_TRIES = 5 };
/* After so many in a row that find no edge, it has no more inputs. */
enum { MOST_BARREN_STEPS = 12 * STEPS_OF_A_WALK };
/* A scalar is on one of the first lines or on the last, among at most so many numbers. */
enum { HEADER_LINES = 4, MOST_FIELDS = 4 };
/* A bisection of a larger input takes seconds. */
enum { LARGEST_WALKED = 2 * MIB };

typedef struct {
    Str token;
    int64_t value;
} Spot;

typedef struct {
    Edges *edges;
    Spot spot; /* In the current input. */
    Evaluation probe;
    uint64_t near_output;
} Move;

static size_t below(Edges *self, size_t count)
{
    return (size_t)kit_between64(&self->random, 0, (int64_t)count - 1);
}

/* Written plainly, and with room to be doubled. */
static bool read_spot(Str token, Spot *spot)
{
    spot->token = token;
    return str_to_int(token, &spot->value) && token.data[0] != '+' &&
           (token.data[0] != '0' || token.length == 1) && spot->value > INT64_MIN / 4 &&
           spot->value < INT64_MAX / 4;
}

static bool pick_scalar(Edges *self, Str text, Spot *chosen)
{
    size_t seen = 0, number = 0;
    Spot spot;

    for (Str line, token; str_split(&text, '\n', &line); number++)
        if ((number < HEADER_LINES || !text.length) && str_count_tokens(line) <= MOST_FIELDS)
            while (str_token(&line, &token))
                if (read_spot(token, &spot) && !below(self, ++seen))
                    *chosen = spot;
    return seen;
}

static bool pick_value(Edges *self, Str text, Spot *chosen)
{
    size_t at = below(self, text.length);
    Str token;

    while (at && text.data[at - 1] > ' ')
        at--;
    Str rest = {text.data + at, text.length - at};
    return str_token(&rest, &token) && read_spot(token, chosen);
}

/* Another value of the input, or one of another magnitude. */
static int64_t pick_far(Edges *self, Str text, int64_t value, bool is_scalar)
{
    enum { MOST_DOUBLINGS = 5 };
    int64_t factor = INT64_C(1) << kit_between(&self->random, 1, MOST_DOUBLINGS);
    Spot other;

    if (kit_chance(&self->random, is_scalar ? 15 : 85) && pick_value(self, text, &other))
        return other.value;
    if (llabs(value) < INT64_MAX / 4 / factor && kit_chance(&self->random, 50))
        return value ? value * factor : factor;
    return value / factor + (value > 0);
}

static void set_value(const Move *move, int64_t value, Evaluation *changed)
{
    const Evaluation *current = &move->edges->current;
    Str text = blob_view(&current->item.input), token = move->spot.token;
    size_t before = (size_t)(token.data - text.data), after = before + token.length;
    AUTO(Buf) edited = {0};

    buf_append(&edited, str_head(text, before));
    buf_printf(&edited, "%" PRId64, value);
    buf_append(&edited, (Str){text.data + after, text.length - after});
    evaluation_derive(changed, current, buf_view(&edited));
    changed->maker = "a number that was moved to where the answer changes";
}

/* It leaves the probe with that value. False if there is no output, or no time. */
static bool solve(Move *move, int64_t value, uint64_t *output)
{
    Error failure;

    set_value(move, value, &move->probe);
    if (budget_is_spent(*move->edges->budget) ||
        !subject_try(move->edges->solver, RUN_QUICK, &move->probe, &failure))
        return false;
    *output = text_hash(blob_view(&move->probe.run.output));
    return evaluation_verdict(&move->probe) == VERDICT_AC;
}

/* Only the far end is validated, since the values between two valid ones nearly always are too. */
static bool find_far(Move *move, bool is_scalar, int64_t *far, bool *is_found, Error *err)
{
    Edges *self = move->edges;
    Str text = blob_view(&self->current.item.input);
    uint64_t output;

    for (int i = 0; i < FAR_TRIES && !*is_found && !budget_is_spent(*self->budget); i++) {
        if (!(is_scalar ? pick_scalar : pick_value)(self, text, &move->spot))
            continue;
        *far = pick_far(self, text, move->spot.value, is_scalar);
        if (*far == move->spot.value)
            continue;
        set_value(move, *far, &move->probe);
        if (!new_inputs_admit_edit(self->inputs, &move->probe, err))
            return false;
        *is_found = evaluation_is_valid(&move->probe) && solve(move, *far, &output) &&
                    solve(move, move->spot.value, &move->near_output) &&
                    output != move->near_output;
    }
    return true;
}

static bool bisect(Move *move, int64_t *near, int64_t *far)
{
    uint64_t output;

    while (llabs(*far - *near) > 1) {
        int64_t middle = *near + (*far - *near) / 2;
        if (!solve(move, middle, &output))
            return false;
        *(output == move->near_output ? near : far) = middle;
    }
    return true;
}

/* The walk and `made` get the far side of an edge, and the twin its near side. */
static bool take_step(Edges *self, Evaluation *made, Error *err)
{
    Move move = {.edges = self};
    bool is_scalar = !self->steps++ || kit_chance(&self->random, SCALAR_PERCENT), is_found = false;
    int64_t far = 0;
    bool done = find_far(&move, is_scalar, &far, &is_found, err);
    int64_t near = move.spot.value;

    if (done && is_found && bisect(&move, &near, &far)) {
        self->barren_steps = 0;
        set_value(&move, far, made);
        if (near != move.spot.value)
            set_value(&move, near, &self->twin);
        done = new_inputs_admit_edit(self->inputs, made, err);
        if (evaluation_is_valid(made))
            evaluation_copy(&self->current, made);
    }
    evaluation_free(&move.probe);
    return done;
}

static bool make_at_edge(void *context, int64_t index, Evaluation *made, Error *err)
{
    Edges *self = context;
    Evaluation *current = &self->current;

    if (self->twin.standing) {
        evaluation_copy(made, &self->twin);
        self->twin.standing = INPUT_NONE;
        return new_inputs_admit_edit(self->inputs, made, err);
    }
    evaluation_restart(made);
    made->standing = self->barren_steps++ < MOST_BARREN_STEPS ? INPUT_REPEATED : INPUT_NONE;
    if (!made->standing)
        return true;
    kit_seed(&self->random, derive_number(self->inputs->seed, "edge", index), 0);
    if (!evaluation_is_valid(current) || self->steps >= STEPS_OF_A_WALK) {
        self->steps = 0;
        current->standing = INPUT_NONE;
        if (!self->starts.make(self->starts.context, index, current, err))
            return false;
    }
    if (!current->item.input.size || current->item.input.size > LARGEST_WALKED)
        current->standing = INPUT_NONE;
    return !evaluation_is_valid(current) || take_step(self, made, err);
}

InputSource edges_source(Edges *edges)
{
    return (InputSource){make_at_edge, edges};
}

void edges_close(Edges *edges)
{
    evaluation_free(&edges->current);
    evaluation_free(&edges->twin);
}
