#include "description/generate/steer/steer_value.h"

#include "description/arithmetic.h"
#include "description/generate/steer/steer_string.h"

static void pick_newest(Multiset *set, Key *key)
{
    multiset_pick(set, PICK_NEWEST, key);
}

static void pick_oldest(Multiset *set, Key *key)
{
    multiset_pick(set, PICK_OLDEST, key);
}

static void pick_least(Multiset *set, Key *key)
{
    multiset_pick(set, PICK_LEAST, key);
}

static void pick_greatest(Multiset *set, Key *key)
{
    multiset_pick(set, PICK_GREATEST, key);
}

const Shape MEMBER_SHAPES[] = {
    {"any-member", .weight = 8},
    {"newest", 1, .pick = pick_newest, .planned = {1, .with = "churn"}},
    {"oldest", 1, .pick = pick_oldest, .planned = {1, .with = "grow-then-drain+sorted"}},
    {"least", 1, .pick = pick_least, .planned = {1, .with = "growing"}},
    {"greatest", 1, .pick = pick_greatest, .planned = {1, .with = "waves"}},
    {"re-insert", 2, .planned = {1}, .traits = RETURNS},
    {0},
};

static KitRandom *random_of(const Proposals *proposals)
{
    return &proposals->steering->filler->random;
}

static Multiset *multiset_of(const Proposals *proposals, const Expression *member)
{
    return &proposals->steering->replay.multisets[member->over];
}

Interval steer_range(Steering *steering, int variable)
{
    const Variable *own = &steering->description->variables[variable];
    Evaluator *evaluator = &steering->replay.evaluator;
    Interval range = own->range;

    evaluator->is_missing = false;
    if (own->low)
        range.low = wide_clamp(evaluate(evaluator, own->low), own->range);
    if (own->high)
        range.high = wide_clamp(evaluate(evaluator, own->high), own->range);
    return evaluator->is_missing || range.low > range.high ? own->range : range;
}

int64_t steer_draw(Steering *steering, int variable, Interval range)
{
    const Numbers *members = &steering->description->variables[variable].members;
    int64_t first = (int64_t)numbers_rank(members, range.low),
            end = (int64_t)numbers_rank(members, range.high + 1);

    return first < end ? members->items[kit_between64(&steering->filler->random, first, end - 1)]
                       : filler_draw(steering->filler, range);
}

static void set_value(Proposals *proposals, int variable, Wide value)
{
    if (variable == NONE || !(proposals->movable >> variable & 1))
        return;
    *steering_value(proposals->steering, variable) =
        (int64_t)wide_clamp(value, proposals->steering->description->variables[variable].range);
    proposals->steering->changed |= BIT(variable);
}

/* The variable that gives a part of the member, less `shift`; or NONE if none can move. In
 * (min(u, v), max(u, v)) the parts are u and v. */
static int variable_of_part(const Proposals *proposals, const Expression *member, int part,
                            int64_t *shift)
{
    const Expression *own = part ? member->b : member->a;

    if (own && (own->op == OP_MIN || own->op == OP_MAX) && member->b)
        own = part ? member->a->b : member->a->a;
    int variable = expression_shifted_variable(own, shift);
    return variable != NONE && (proposals->movable >> variable & 1) ? variable : NONE;
}

static void set_key(Proposals *proposals, const Expression *member, Key key)
{
    for (int part = 0; part < 2; part++) {
        int64_t shift;
        const Expression *own = part ? member->b : member->a;
        int variable = variable_of_part(proposals, member, part, &shift);
        if (own && own->op == OP_HASH && (proposals->movable >> own->a->variable & 1))
            steer_recall_string(proposals->steering, own->a->variable,
                                part ? key.second : key.first);
        set_value(proposals, variable, (Wide)(part ? key.second : key.first) - shift);
    }
}

static Key turned(Key key)
{
    return (Key){key.second, key.first};
}

/* An undirected edge is named either way round. */
static bool set_known_key(Proposals *proposals, const Expression *member, Key key)
{
    bool is_turned = multiset_of(proposals, member)->declared->is_unordered &&
                     kit_chance(random_of(proposals), 50);

    set_key(proposals, member, is_turned ? turned(key) : key);
    return true;
}

static Key draw_member(Proposals *proposals, const Multiset *set)
{
    return multiset_member(set, kit_next(random_of(proposals)));
}

static Key pick_member(Proposals *proposals, Multiset *set)
{
    const Steering *steering = proposals->steering;
    Key key = draw_member(proposals, set);
    const Shape *shape = steering->filler->shapes.chosen[ASPECT_MEMBERS];

    if (steering->is_mending)
        pick_newest(set, &key);
    else if (shape->pick)
        shape->pick(set, &key);
    return key;
}

/* The shape's own, then any, and then one after another. */
static bool propose_member(Proposals *proposals, const Expression *member, int tries)
{
    enum { DRAWS = 4 };
    Multiset *set = multiset_of(proposals, member);

    if (!set->members.count || tries > DRAWS + 8 * (int64_t)set->members.count)
        return false;
    return set_known_key(
        proposals, member,
        !tries ? pick_member(proposals, set)
        : tries < DRAWS
            ? draw_member(proposals, set)
            : multiset_member(set, proposals->steering->cursors[member->over].member++));
}

/* It grows now and then, since all of its length may be taken. */
static void redraw_string(Proposals *proposals, int letters)
{
    Steering *steering = proposals->steering;
    Wide length = *steering_value(steering, letters - 1) + kit_chance(random_of(proposals), 40);

    steer_draw_string(steering, letters,
                      (int)wide_clamp(length, steer_range(steering, letters - 1)));
}

static bool redraw(Proposals *proposals, Mask variables)
{
    Steering *steering = proposals->steering;

    for (int i = 0; i < steering->description->variable_count; i++) {
        if (!((variables & proposals->movable) >> i & 1))
            continue;
        if (steering->description->variables[i].kind == VARIABLE_LETTER)
            redraw_string(proposals, i);
        else
            set_value(proposals, i, steer_draw(steering, i, steer_range(steering, i)));
    }
    return (variables & proposals->movable) != 0;
}

/* Counts through all the keys that the bounds allow. One that the count has passed is a member or
 * has departed, so between the two no free key is missed, however full the multiset is. */
static bool propose_unseen(Proposals *proposals, const Expression *member)
{
    Steering *steering = proposals->steering;
    Wide *cursor = &steering->cursors[member->over].stranger, lows[2] = {0}, widths[2] = {1, 1};
    int variables[2];
    int64_t shift;
    Key key;

    for (int part = 0; part < 2; part++) {
        if ((variables[part] = variable_of_part(proposals, member, part, &shift)) == NONE)
            continue;
        Interval range = steer_range(steering, variables[part]);
        lows[part] = range.low;
        widths[part] = range.high - range.low + 1;
    }
    while (*cursor < wide_multiply(widths[0], widths[1])) {
        set_value(proposals, variables[0], lows[0] + *cursor / widths[1]);
        set_value(proposals, variables[1], lows[1] + *cursor % widths[1]);
        ++*cursor;
        if (evaluate_key(&steering->replay.evaluator, member, &key) &&
            !multiset_copies(multiset_of(proposals, member), key))
            return true;
    }
    return false;
}

/* A neighbour of the wish, a few draws, one that has gone, and then one that never came. */
static bool propose_stranger(Proposals *proposals, const Expression *member, int tries)
{
    enum { DRAWS = 3, DEPARTED = 2 };
    Multiset *set = multiset_of(proposals, member);
    int64_t shift;
    int first = variable_of_part(proposals, member, 0, &shift);
    int draws = proposals->steering->is_mending && !member->b && first != NONE ? 0 : DRAWS;
    Key key;

    if (!tries && first != NONE) {
        set_value(proposals, first, (Wide)*steering_value(proposals->steering, first) + 1);
        return true;
    }
    if (tries <= draws)
        return redraw(proposals, member->variables);
    if (tries <= draws + DEPARTED && multiset_pick(set, PICK_DEPARTED, &key))
        return set_known_key(proposals, member, key);
    return propose_unseen(proposals, member) ||
           (tries < 4 * DRAWS && redraw(proposals, member->variables));
}

/* The two ends of an edge that was just cut are apart, and any vertex is apart from one of them if
 * it was with both. */
static bool propose_apart(Proposals *proposals, const Expression *member, int tries)
{
    Multiset *set = multiset_of(proposals, member);
    Key key, cut;

    if (tries < 3 && multiset_pick(set, PICK_DEPARTED, &cut) &&
        evaluate_key(&proposals->steering->replay.evaluator, member, &key)) {
        set_key(proposals, member,
                tries == 2 ? cut
                           : (Key){key.first, key.second == cut.first ? cut.second : cut.first});
        return true;
    }
    redraw(proposals, member->variables);
    if (tries % 2 == 0 || !evaluate_key(&proposals->steering->replay.evaluator, member, &key))
        return true;
    /* Going through the vertices in turn finds the last few trees of a forest. */
    int64_t shift;
    int second = variable_of_part(proposals, member, 1, &shift);
    if (second != NONE) {
        Interval range = steer_range(proposals->steering, second);
        set_value(proposals, second,
                  range.low + proposals->steering->cursors[member->over].stranger++ %
                                  (range.high - range.low + 1));
    }
    return true;
}

/* Ends of two edges, which a large tree is likely to have both; or else those of one. */
static bool propose_joined(Proposals *proposals, const Expression *member, int tries)
{
    const Multiset *set = multiset_of(proposals, member);

    if (!set->members.count) {
        Key key;
        if (tries || !evaluate_key(&proposals->steering->replay.evaluator, member, &key))
            return false;
        set_key(proposals, member, (Key){key.first, key.first});
        return true;
    }
    Key edge = draw_member(proposals, set);
    if (tries < 2)
        edge.second = draw_member(proposals, set).second;
    return set_known_key(proposals, member, edge);
}

bool propose_key(Proposals *proposals, const Expression *member, Question question)
{
    static bool (*const ways[ASK_COUNT])(Proposals *, const Expression *,
                                         int) = {[ASK_HAS] = propose_member,
                                                 [ASK_LACKS] = propose_stranger,
                                                 [ASK_JOINED] = propose_joined,
                                                 [ASK_APART] = propose_apart};

    if (!(member->variables & proposals->movable))
        return false;
    proposals->last = member;
    proposals->last_question = question;
    return ways[question](proposals, member, proposals->tries[question]++);
}

bool propose_other(Proposals *proposals, Mask variables)
{
    const Description *description = proposals->steering->description;
    Mask keyed = proposals->last ? proposals->last->variables & variables & proposals->movable : 0,
         free_ones = variables & proposals->movable & ~keyed;
    int chosen = NONE;

    if (keyed && (!free_ones || kit_chance(random_of(proposals), 50)))
        return propose_key(proposals, proposals->last, proposals->last_question);
    for (int i = 0, seen = 0; i < description->variable_count; i++)
        if ((free_ones >> i & 1) && !kit_between(random_of(proposals), 0, seen++))
            chosen = i;
    return chosen != NONE && redraw(proposals, BIT(chosen));
}

/* Where one side of a comparison is a variable, moves it to where the other side lets it be. */
static bool propose_side(Proposals *proposals, const Expression *test, bool is_left)
{
    Steering *steering = proposals->steering;
    const Expression *other = is_left ? test->b : test->a;
    int64_t shift;
    int variable = expression_shifted_variable(is_left ? test->a : test->b, &shift);

    if (variable == NONE || !(proposals->movable >> variable & 1) ||
        (other->variables >> variable & 1) ||
        (proposals->last && (proposals->last->variables >> variable & 1)))
        return false;
    Interval range = steer_range(steering, variable);
    Wide limit = evaluate(&steering->replay.evaluator, other) - shift, gap = test->op == OP_LESS;
    if (is_left || test->op == OP_EQUAL)
        range.high = MIN(range.high, limit - gap);
    if (!is_left || test->op == OP_EQUAL)
        range.low = MAX(range.low, limit + gap);
    if (range.low > range.high)
        return false;
    /* Values that must keep rising or falling would soon use up their range with even draws. */
    Wide near = kit_log_between(random_of(proposals), 0, (int64_t)MIN(range.high - range.low, 64));
    bool stays_near =
        steering->is_mending || kit_chance(random_of(proposals), 20) ||
        (other->op == OP_MULTISET && other->number == (is_left ? ASK_LEAST : ASK_GREATEST));
    near = steering->is_mending ? 0 : near;
    set_value(proposals, variable,
              !stays_near ? steer_draw(steering, variable, range)
              : is_left   ? range.high - near
                          : range.low + near);
    return true;
}

static bool asks_copies(const Expression *expression)
{
    return expression->op == OP_MULTISET && expression->number == ASK_COPIES;
}

bool propose_for_test(Proposals *proposals, const Expression *test)
{
    Replay *replay = &proposals->steering->replay;

    if (test->op == OP_MULTISET)
        return propose_key(proposals, test, (Question)test->number);
    if (test->op == OP_AND)
        return propose_for_test(proposals, replay_holds(replay, test->a) ? test->b : test->a);
    if (test->op == OP_OR) {
        bool is_first = kit_chance(random_of(proposals), 50);
        return propose_for_test(proposals, is_first ? test->a : test->b) ||
               propose_for_test(proposals, is_first ? test->b : test->a);
    }
    if (test->op < OP_LESS || test->op > OP_UNEQUAL)
        return propose_other(proposals, test->variables);
    const Expression *copies = asks_copies(test->a)   ? test->a
                               : asks_copies(test->b) ? test->b
                                                      : NULL;
    if (test->op != OP_UNEQUAL &&
        (propose_side(proposals, test, true) || propose_side(proposals, test, false)))
        return true;
    if (copies) {
        bool has_none = !evaluate(&replay->evaluator, copies);
        bool needs_more = has_none || (copies == test->b && test->op <= OP_AT_MOST);
        return propose_key(proposals, copies, needs_more ? ASK_HAS : ASK_LACKS);
    }
    return propose_other(proposals, test->variables);
}

static bool is_asked(const Step *step, const Expression *member, Question question)
{
    FOR_EACH (rule, &step->before)
        if (rule->test->op == OP_MULTISET && rule->test->number == question &&
            (rule->test->variables & member->variables))
            return true;
    return false;
}

/* Where no rule says so, most of what is removed is there all the same. What is added has now and
 * then been there before, or still is. */
static void propose_for_effect(Proposals *proposals, const Effect *effect)
{
    const Shapes *shapes = &proposals->steering->filler->shapes;
    const Expression *member = effect->member;
    Multiset *set = multiset_of(proposals, member);
    int returning = shape_has(shapes, ASPECT_MEMBERS, RETURNS) ? 90 : shapes->named ? 0 : 10;
    Key key;

    if (is_asked(proposals->step, member, ASK_HAS))
        return;
    if (effect->step < 0) {
        if (kit_chance(random_of(proposals), 80))
            propose_key(proposals, member, ASK_HAS);
    } else if (kit_chance(random_of(proposals), returning) &&
               multiset_pick(set, PICK_DEPARTED, &key)) {
        set_known_key(proposals, member, key);
    } else if (!shapes->named && !set->declared->has_forest && set->departures.count &&
               !is_asked(proposals->step, member, ASK_LACKS) &&
               kit_chance(random_of(proposals), 10)) {
        propose_key(proposals, member, ASK_HAS);
    }
}

void propose_by_shape(Proposals *proposals, int scope)
{
    FOR_EACH (effect, &proposals->step->effects)
        if (effect->scope == scope)
            propose_for_effect(proposals, effect);
    FOR_EACH (rule, &proposals->step->before)
        if (rule->test->scope == scope && rule->test->op == OP_MULTISET &&
            rule->test->number == ASK_HAS)
            propose_key(proposals, rule->test, ASK_HAS);
}
