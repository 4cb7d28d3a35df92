/* A few small cases are damaged in each of the ways below. What the validators then accept may
 * still be valid: an input that is read to its end may be cut, and a line of free text may hold
 * anything. So it is a hole only if the stored inputs, or the validators' other verdicts, show that
 * it is damage. */
#include "verify/validator_probes.h"

#include "base/interrupt.h"
#include "base/paths.h"
#include "base/wire.h"
#include "run/problem/load_case.h"
#include "run/problem/request.h"
#include "run/problem/set_aside.h"
#include "run/problem/validator.h"
#include "verify/checker_cases.h"
#include "verify/damage.h"
#include "verify/validator_shape.h"

enum { CHEAP_CASES = 4, COSTLY_CASES = 2 };
/* What so many inputs all lack, such as a long number, is not meant to be there. */
enum { TELLING_INPUTS = 6, LONGEST_IN_64_BITS = 19 };
/* 10 to this power is a multiple of 2^64, so a reader that wraps around does not notice it. */
enum { HUGE_DIGITS = 64 };
#define LARGE "2000000000"

typedef enum {
    EXTRA_WORD,
    EXTRA_LINE,
    EXTRA_TOKEN,
    CUT_LINE,
    CUT_TOKEN,
    LONGER_LINE,
    SHORTER_LINE,
    WORD_FOR_NUMBER,
    HUGE_NUMBER,
    HUGE_NEGATIVE,
    EMPTY,
    RUBBISH,
    WORD_FOR_LINE,
    /* The rest only change the layout. */
    NO_LINE_FEED,
    TRAILING_SPACE,
    BLANK_LINE,
    LEADING_ZERO,
    DAMAGE_COUNT
} Damage;

static const struct {
    const char *title;
    size_t variants; /* Places of a number, or lines. */
} DAMAGES[DAMAGE_COUNT] = {
    [EXTRA_WORD] = {"a line of rubbish after the end", 1},
    [EXTRA_LINE] = {"the last line twice", 1},
    [EXTRA_TOKEN] = {"the last token twice", 1},
    [CUT_LINE] = {"an input without its last line", 1},
    [CUT_TOKEN] = {"an input without its last token", 1},
    [LONGER_LINE] = {"a line that is longer than its count says", SHAPE_LINES - 1},
    [SHORTER_LINE] = {"a line that is shorter than its count says", SHAPE_LINES - 1},
    [WORD_FOR_NUMBER] = {"a word for a number", PLACE_COUNT},
    [HUGE_NUMBER] = {"a number of 65 digits", PLACE_COUNT},
    [HUGE_NEGATIVE] = {"a negative number of 65 digits", PLACE_COUNT},
    [EMPTY] = {"an empty file", 1},
    [RUBBISH] = {"bytes that are no text", 1},
    [WORD_FOR_LINE] = {"rubbish for the last line", 1},
    [NO_LINE_FEED] = {"a missing last line feed", 1},
    [TRAILING_SPACE] = {"a space at a line's end", 1},
    [BLANK_LINE] = {"a blank line at the end", 1},
    [LEADING_ZERO] = {"a leading zero", 1},
};

typedef struct {
    size_t index; /* Among the stored ones. */
    Case item;
} ProbedCase;

typedef struct {
    Damage damage;
    size_t variant;
    const ProbedCase *probed;
    bool passes;
    bool overflows; /* A huge number passes, but one that fits 32 bits does not. */
} Probe;

typedef struct {
    Roles *roles;
    Verification *result;
    ARRAY(ProbedCase) cases;
    ARRAY(Probe) probes; /* By case, so the smallest come first. */
    InputShape shape;
} Probing;

static void probing_free(Probing *self)
{
    FOR_EACH (probed, &self->cases)
        case_free(&probed->item);
    free(self->cases.items);
    free(self->probes.items);
    input_shape_free(&self->shape);
}
DEFINE_AUTO(Probing, probing_free)

static bool repeat_token(Str input, Str token, Buf *out)
{
    AUTO(Text) twice = text_format("%.*s %.*s", STR_ARGS(token), STR_ARGS(token));

    return replace_part(input, token, str(twice), out);
}

static bool make_huge(Str input, Str number, const char *sign, Buf *out)
{
    AUTO(Buf) huge = {0};
    Str digits = number, whole = {0};

    str_take_prefix(&digits, "-");
    str_split(&(Str){digits.data, digits.length}, '.', &whole);
    buf_printf(&huge, "%s1", sign);
    for (size_t i = whole.length; i < HUGE_DIGITS; i++)
        buf_push(&huge, '0');
    buf_append(&huge, digits);
    return replace_part(input, number, buf_view(&huge), out);
}

/* False if the input does not lend itself to it. */
static bool make_input(const Probe *probe, Buf *out)
{
    const Str input = blob_view(&probe->probed->item.input), last = last_line(input);
    const Str number = number_in(input, (Place)probe->variant);
    const Str line = line_at(input, probe->variant);
    const bool is_inner_list = line.data != last.data && str_count_tokens(line) > 1;

    switch (probe->damage) {
    case EXTRA_WORD:
        add_line(input, str(RUBBISH_WORD), out);
        return true;
    case EXTRA_LINE:
        add_line(input, last, out);
        return last.length;
    case EXTRA_TOKEN:
        return repeat_token(input, last_token(input), out);
    case CUT_LINE:
        return line.data != last.data && remove_part(input, last, out);
    case CUT_TOKEN:
        return str_count_tokens(last) > 1 && remove_part(input, last_token(input), out);
    case LONGER_LINE:
        return is_inner_list && repeat_token(input, last_token(line), out);
    case SHORTER_LINE:
        return is_inner_list && remove_part(input, last_token(line), out);
    case WORD_FOR_NUMBER:
        return replace_part(input, number, str(RUBBISH_WORD), out);
    case HUGE_NUMBER:
        return make_huge(input, number, "", out);
    case HUGE_NEGATIVE:
        return make_huge(input, number, "-", out);
    case EMPTY:
        buf_set(out, str(""));
        return true;
    case RUBBISH:
        buf_set(out, str(RUBBISH_BYTES));
        return true;
    case WORD_FOR_LINE:
        return replace_part(input, last, str(RUBBISH_WORD), out);
    case NO_LINE_FEED:
        buf_set(out, str_head(input, last.length ? (size_t)(last.data - input.data) + last.length
                                                 : input.length));
        return out->length + 1 == input.length;
    case TRAILING_SPACE: {
        AUTO(Text) spaced = text_format("%.*s ", STR_ARGS(line));
        return text_is_numbers(line) && replace_part(input, line, str(spaced), out);
    }
    case BLANK_LINE:
        add_line(input, str(""), out);
        return text_is_numbers(last);
    default: {
        AUTO(Text) padded = text_format("0%.*s", STR_ARGS(number));
        return number.length && is_digit(number.data[0]) &&
               replace_part(input, number, str(padded), out);
    }
    }
}

/* A validator that crashes or hangs has not accepted the input. Takes the text. */
static bool ask(const Probing *self, const Probe *probe, Buf *text, bool *passes, Error *err)
{
    AUTO(Case) item = {.settings = probe->probed->item.settings};
    AUTO(Validation) validation = {0};

    blob_take(&item.input, text);
    bool has_verdict = roles_validate(self->roles, &item, false, &validation, err);
    *passes = has_verdict && validation.valid;
    return has_verdict || (!err->system_code && !interrupt_pending());
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    const Probing *self = context;
    Probe probe = self->probes.items[pool_index(job)];
    const Str input = blob_view(&probe.probed->item.input);
    AUTO(Buf) text = {0};
    RoleProgram *validator;
    bool large_passes = true;

    for (size_t i = 0; problem_program(self->roles->problem, ROLE_VALIDATOR, i); i++) {
        if (!roles_program(self->roles, ROLE_VALIDATOR, i, &validator, err))
            return false;
        probes_shorten_limits(validator);
    }
    make_input(&probe, &text);
    if (!ask(self, &probe, &text, &probe.passes, err))
        return false;
    if (probe.passes && (probe.damage == HUGE_NUMBER || probe.damage == HUGE_NEGATIVE)) {
        replace_part(input, number_in(input, (Place)probe.variant),
                     str(probe.damage == HUGE_NUMBER ? LARGE : "-" LARGE), &text);
        if (!ask(self, &probe, &text, &large_passes, err))
            return false;
    }
    probe.overflows = !large_passes;
    WIRE_PUT(result, probe);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Probing *self = context;

    WIRE_GET(&result, self->probes.items[pool_index(job)]);
}

static bool plan(Probing *self, const CaseIndices *by_size, Error *err)
{
    const Problem *problem = self->roles->problem;
    const CaseSet *cases = &self->result->cases;
    AUTO(Buf) text = {0};
    RoleProgram *validator;
    bool is_cheap = true;

    for (size_t i = 0; problem_program(problem, ROLE_VALIDATOR, i); i++) {
        if (!roles_program(self->roles, ROLE_VALIDATOR, i, &validator, err))
            return false;
        is_cheap &= probes_are_cheap(validator);
    }
    AUTO(CaseIndices) chosen = probe_cases_choose(
        problem, self->result, by_size, is_cheap ? CHEAP_CASES : COSTLY_CASES, case_settings_equal);
    FOR_EACH (index, &chosen) {
        PUSH(&self->cases, (ProbedCase){.index = *index});
        if (!case_load(self->roles, cases, &cases->cases.items[*index],
                       &self->cases.items[self->cases.count - 1].item, err))
            return false;
    }
    FOR_EACH (probed, &self->cases) {
        bool is_first = probed == self->cases.items;
        for (Damage damage = 0; damage < DAMAGE_COUNT; damage++)
            for (size_t variant = 0; variant < DAMAGES[damage].variants; variant++) {
                const Probe probe = {damage, variant, .probed = probed};
                bool is_once = damage == EMPTY || damage == RUBBISH || damage >= NO_LINE_FEED;
                if ((is_first || !is_once) && make_input(&probe, &text))
                    PUSH(&self->probes, probe);
            }
    }
    return true;
}

/* Whether it was tried, and always with that result. */
static bool always(const Probing *self, Damage damage, bool passes)
{
    bool was_tried = false;

    FOR_EACH (probe, &self->probes) {
        if (probe->damage == damage && probe->passes != passes)
            return false;
        was_tried |= probe->damage == damage;
    }
    return was_tried;
}

/* A solution in C or C++ is taken to read numbers of up to 64 bits, if no stored one is longer. An
 * interactor's input may hold a seed, which has no range. */
static bool numbers_are_bounded(const Probing *self)
{
    const RoleProgram *reference = roles_prepared(self->roles, ROLE_REFERENCE);
    const Verification *result = self->result;
    bool has_fixed_width =
        reference && language_can(reference->source.language, ABILITY_GCC_OPTIONS);

    for (size_t i = 0; i < result->solutions.count; i++)
        has_fixed_width |=
            result->checks[i].expected == VERDICT_AC &&
            language_can(result->solutions.items[i].submission.language, ABILITY_GCC_OPTIONS);
    return has_fixed_width && !self->roles->problem->kind->converses &&
           self->shape.inputs >= TELLING_INPUTS && self->shape.longest_number <= LONGEST_IN_64_BITS;
}

static bool is_certain(const Probing *self, const Probe *probe, Str damaged)
{
    const InputShape *shape = &self->shape;
    const Str input = blob_view(&probe->probed->item.input);
    const Str number = number_in(input, (Place)probe->variant);

    switch (probe->damage) {
    case EXTRA_WORD:
        /* If the last line is no free text, what follows it is none either. */
        return always(self, WORD_FOR_LINE, false) ||
               (shape->is_constant[SIZE_LINES] && shape->inputs >= TELLING_INPUTS) ||
               input_shape_is_miscounted(shape, damaged) ||
               (shape->ends_in_numbers &&
                input_shape_wants_number(shape, input, last_token(input)));
    case EXTRA_TOKEN:
        /* The last line is a record that needs all its fields, and never has more. */
        return input_shape_is_miscounted(shape, damaged) ||
               (shape->is_constant[SIZE_LAST_LINE] && shape->inputs >= TELLING_INPUTS &&
                always(self, CUT_TOKEN, false) && always(self, WORD_FOR_LINE, false));
    case WORD_FOR_LINE:
        return shape->ends_in_numbers && input_shape_wants_number(shape, input, last_token(input));
    case WORD_FOR_NUMBER:
        return input_shape_wants_number(shape, input, number);
    case HUGE_NUMBER:
    case HUGE_NEGATIVE:
        /* A range that only an overflow gets past stops every input that a setter would write. */
        return !probe->overflows && input_shape_wants_number(shape, input, number) &&
               numbers_are_bounded(self);
    case EMPTY:
        return !shape->has_blank && shape->rules.count;
    case RUBBISH:
        /* A validator that takes even this for a line of text checks nothing. */
        return !shape->has_control_bytes && !shape->has_blank &&
               (shape->head_is_number[0] || shape->rules.count ||
                (shape->is_constant[SIZE_LINES] && shape->inputs > 1 && always(self, EMPTY, true)));
    default:
        return probe->damage < NO_LINE_FEED && input_shape_is_miscounted(shape, damaged);
    }
}

/* Whether it is worth a warning, where it is no certain damage. */
static bool is_unusual(const Probing *self, const Probe *probe)
{
    const InputShape *shape = &self->shape;
    const Str input = blob_view(&probe->probed->item.input);
    const bool is_number =
        input_shape_wants_number(shape, input, number_in(input, (Place)probe->variant));

    switch (probe->damage) {
    case RUBBISH:
        return !shape->has_control_bytes;
    case EMPTY:
        return !shape->has_blank;
    case HUGE_NUMBER:
    case HUGE_NEGATIVE:
        return is_number && shape->longest_number <= LONGEST_IN_64_BITS;
    case LEADING_ZERO:
        return is_number && !shape->has_leading_zero;
    default:
        return probe->damage >= NO_LINE_FEED;
    }
}

static char *name_validators(const Problem *problem)
{
    AUTO(Strings) names = {0};

    for (size_t i = 0; problem_program(problem, ROLE_VALIDATOR, i); i++)
        strings_add(&names,
                    path_name(problem_program(problem, ROLE_VALIDATOR, i)->sources.items[0]));
    return strings_join(&names, ", ");
}

/* The group or folder whose settings `validate` needs to treat an input as that case; or NULL. */
static char *group_of(const Probing *self, const ProbedCase *probed)
{
    const Scheme *scheme = &self->result->scheme;
    const char *name = scheme->cases.items[probed->index];

    if (!probed->item.settings.override)
        return NULL;
    for (size_t i = 0; i < scheme->groups.count; i++)
        if (scheme->members[probed->index] >> i & 1)
            return text_copy(scheme->groups.items[i].name);
    return strchr(name, '/') ? path_parent(name) : NULL;
}

static void add_hole(const Probing *self, const Probe *shown, const Strings *titles)
{
    const Problem *problem = self->roles->problem;
    const char *title = DAMAGES[shown->damage].title;
    AUTO(Text) group = group_of(self, shown->probed);
    AUTO(Text) subject = name_validators(problem);
    AUTO(Strings) others = {0};
    AUTO(Blob) input = {0};
    AUTO(Buf) text = {0};

    Hole *hole = holes_add(&self->result->holes, HOLE_LAX_VALIDATOR, subject,
                           text_format("accepts %s", title));
    FOR_EACH (other, titles)
        if (strcmp(*other, title) != 0)
            strings_add(&others, *other);
    AUTO(Text) list = strings_join(&others, "; ");
    hole->detail = text_format("The input is made from %s.%s%s",
                               self->result->cases.cases.items[shown->probed->index].name,
                               others.count ? "\nAlso accepted: " : "", list);
    make_input(shown, &text);
    blob_take(&input, &text);
    hole_set_input(hole, &input);
    strings_add_all(&hole->replay, STRINGS("validate", (char *)problem->name, "--strict"));
    if (group)
        strings_add_all(&hole->replay, STRINGS("--group", group));
    strings_add(&hole->replay, "-");
}

static void add_once(Strings *list, const char *text)
{
    if (!strings_contain(list, text))
        strings_add(list, text);
}

static void warn(Verification *result, const char *heading, const Strings *titles)
{
    AUTO(Text) list = strings_join(titles, "; ");

    if (titles->count)
        PUSH(&result->warnings, text_format("%s: %s", heading, list));
}

/* NULL stands for the reference. */
static bool answers_otherwise(Roles *roles, const Program *program, const Case *item, Str longer)
{
    AUTO(Case) changed = {0};
    AUTO(Blob) output = {0};
    Error told_elsewhere;
    double share;

    case_copy(&changed, item);
    blob_set(&changed.input, longer);
    return (program ? solution_output(roles, program, &changed, &output, &told_elsewhere)
                    : roles_solve(roles, &changed, &told_elsewhere)) &&
           output_share(roles, item, program ? &output : &changed.answer, &share,
                        &told_elsewhere) &&
           share <= 0;
}

/* If a further line changes what every accepted program answers, they all read to the end, and a
 * first number that equals the count of lines does so by chance. */
static bool is_read_to_end(const Probing *self)
{
    const Verification *result = self->result;
    const Problem *problem = self->roles->problem;
    AUTO(Buf) text = {0};

    FOR_EACH (probe, &self->probes) {
        if (probe->damage != EXTRA_LINE || !probe->passes || problem->kind->converses ||
            !make_input(probe, &text))
            continue;
        const Case *item = &probe->probed->item;
        bool has_program = problem_has(problem, ROLE_REFERENCE);
        bool all_read = !has_program || answers_otherwise(self->roles, NULL, item, buf_view(&text));
        for (size_t i = 0; all_read && i < result->solutions.count; i++)
            if (result->checks[i].earned && result->checks[i].expected == VERDICT_AC) {
                has_program = true;
                all_read = answers_otherwise(self->roles, &result->solutions.items[i].program, item,
                                             buf_view(&text));
            }
        if (has_program && all_read)
            return true;
    }
    return false;
}

static void conclude(const Probing *self)
{
    AUTO(Strings) certain = {0};
    AUTO(Strings) doubtful = {0};
    AUTO(Strings) layouts = {0};
    AUTO(Buf) text = {0};
    const Probe *shown = NULL;
    size_t rejected = 0;

    FOR_EACH (probe, &self->probes) {
        const char *title = DAMAGES[probe->damage].title;
        rejected += !probe->passes;
        if (!probe->passes || !make_input(probe, &text))
            continue;
        if (is_certain(self, probe, buf_view(&text))) {
            add_once(&certain, title);
            shown = shown ? shown : probe;
        } else if (is_unusual(self, probe)) {
            add_once(probe->damage >= NO_LINE_FEED ? &layouts : &doubtful, title);
        }
    }
    if (shown) {
        add_hole(self, shown, &certain);
        return;
    }
    warn(self->result, "validation lets through what no stored input is like", &doubtful);
    warn(self->result, "validation is lenient about the layout", &layouts);
    PUSH(&self->result->grounds,
         text_format("validation rejects %zu of %zu damaged inputs%s", rejected, self->probes.count,
                     rejected < self->probes.count ? ", and the others may be valid" : ""));
}

bool validator_probes_run(Roles *roles, Verification *result, Error *err)
{
    AUTO(Probing) self = {roles, .result = result};
    AUTO(CaseIndices) by_size = probe_cases_by_size(result);
    AUTO(Strings) set_aside = {0};
    bool has_input = false, any_passes = false;

    FOR_EACH (stored, &result->cases.cases)
        has_input |= stored->input != NULL;
    if (has_input && !problem_validates(roles->problem))
        strings_add(&result->unchecked, "the inputs: there is no validator");
    /* A description by itself is what the inputs are meant to be. */
    if (!has_input || !problem_has(roles->problem, ROLE_VALIDATOR))
        return true;
    /* What the others accept, one that was set aside may reject. That one is named elsewhere. */
    if (!set_aside_validators(roles, &set_aside, err))
        return false;
    if (set_aside.count)
        return true;
    if (!by_size.count) {
        strings_add(&result->unchecked, "the validator: there is no sound case to damage");
        return true;
    }
    if (!plan(&self, &by_size, err) ||
        !roles_pool(roles,
                    (PoolPlan){&self, .count = self.probes.count, .work = work, .done = take_result,
                               .activity = "Probing the validator"},
                    err))
        return false;
    FOR_EACH (probe, &self.probes)
        any_passes |= probe->passes;
    if (any_passes && !input_shape_survey(&self.shape, result, &by_size, err))
        return false;
    if (self.shape.rules.count && is_read_to_end(&self)) {
        self.shape.rules.count = 0;
        strings_add(&result->unchecked,
                    "the validator: it accepts a line more than the first numbers seem to "
                    "announce, and the solutions read that line; see whether that is right");
    }
    conclude(&self);
    return true;
}
