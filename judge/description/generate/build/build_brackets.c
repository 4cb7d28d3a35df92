#include "description/generate/build/build_brackets.h"

#include "description/rules/rule_brackets.h"

/* A shape writes so many pairs, with '(' and ')'. */
static void draw_deep(KitRandom *random, char *text, int pairs)
{
    (void)random;
    memset(text, '(', (size_t)pairs);
    memset(text + pairs, ')', (size_t)pairs);
}

static void draw_flat(KitRandom *random, char *text, int pairs)
{
    (void)random;
    for (int i = 0; i < 2 * pairs; i++)
        text[i] = "()"[i % 2];
}

/* Each sequence is as likely as any other: a step closes with the share of the ways to finish that
 * start so. */
static void draw_any(KitRandom *random, char *text, int pairs)
{
    for (int64_t left = 2 * (int64_t)pairs, depth = 0; left; left--) {
        bool closes =
            kit_between64(random, 1, 2 * left * (depth + 1)) <= depth * (left + depth + 2);
        *text++ = "()"[closes];
        depth += closes ? -1 : 1;
    }
}

static void draw_flat_in_deep(KitRandom *random, char *text, int pairs)
{
    draw_deep(random, text, pairs);
    draw_flat(random, text + pairs / 2, pairs - pairs / 2);
}

static void draw_halved(KitRandom *random, char *text, int pairs)
{
    if (!pairs)
        return;
    int first = (pairs - 1) / 2;

    text[0] = '(';
    draw_halved(random, text + 1, first);
    draw_halved(random, text + 1 + (ptrdiff_t)2 * first, pairs - 1 - first);
    text[2 * pairs - 1] = ')';
}

/* As properties.c lists them. */
static void (*const SHAPES[])(KitRandom *, char *, int) = {draw_any, draw_deep, draw_flat,
                                                           draw_flat_in_deep, draw_halved};

static bool is_bracket(const Brackets *brackets, int64_t letter)
{
    return brackets_kind(brackets->openers, letter) != NONE ||
           brackets_kind(brackets->closers, letter) != NONE;
}

/* The other letters stay where they are if a rule counts letters. */
static void draw(Filler *filler, const Group *group, const Brackets *brackets)
{
    KitRandom *random = &filler->random;
    int64_t *letters = group_values(group, 0);
    bool is_counted = filler->plan->scopes[group->property->scope].budgets.count,
         has_one_kind = kit_chance(random, 20);
    int length = group_size(group), count = 0,
        others = brackets->others[0] && kit_chance(random, 80) ? kit_between(random, 1, 70) : 0;
    char kind = kit_pick(random, brackets->openers);
    AUTO(Text) text = allocate((size_t)length + 1, 1);

    for (int i = 0; i < length; i++) {
        if (!is_counted && !(others && kit_chance(random, others)))
            letters[i] = brackets->openers[0];
        else if (!is_counted && is_bracket(brackets, letters[i]))
            letters[i] = kit_pick(random, brackets->others);
        count += is_bracket(brackets, letters[i]);
    }
    SHAPES[structure_shape(filler, group->property)](random, text, count / 2);
    const char *next = text;
    for (int i = 0; i < length && *next; i++)
        if (is_bracket(brackets, letters[i]))
            letters[i] = *next++ == ')' ? brackets->closers[0]
                         : has_one_kind ? kind
                                        : kit_pick(random, brackets->openers);
}

/* Whatever their kinds, the brackets without a partner read ")))(((", and lie outside all pairs. So
 * they can be made pairs of each other, and an odd one out another letter. */
static void pair_up(const Brackets *brackets, int64_t *letters, int length, int *lone)
{
    int count = 0, closers = 0;

    for (int i = 0; i < length; i++) {
        bool closes = brackets_kind(brackets->closers, letters[i]) != NONE;
        if (closes && count > closers) {
            count--;
        } else if (is_bracket(brackets, letters[i])) {
            lone[count++] = i;
            closers += closes;
        }
    }
    if (count % 2 && brackets->others[0])
        letters[lone[--count]] = brackets->others[0];
    for (int i = 0; i + 1 < count; i += 2) {
        int kind = brackets_kind(brackets->closers, letters[lone[i]]);
        letters[lone[i]] = kind == NONE ? letters[lone[i]] : brackets->openers[kind];
        letters[lone[i + 1]] = brackets->closers[0];
    }
}

static void match_kinds(const Brackets *brackets, int64_t *letters, int length, int *open)
{
    for (int i = 0, depth = 0; i < length; i++) {
        int kind = brackets_kind(brackets->openers, letters[i]);
        if (kind != NONE)
            open[depth++] = kind;
        else if (depth && brackets_kind(brackets->closers, letters[i]) != NONE)
            letters[i] = brackets->closers[open[--depth]];
    }
}

/* A shape of strings that the family names, such as `periodic`, is mended like an edited string. */
void build_balanced(Filler *filler, const Group *group)
{
    const Brackets brackets = brackets_of(filler->description, group->property);
    int *stack = allocate((size_t)group_size(group), sizeof *stack);

    if (!filler->pattern && (filler->shapes.chosen[ASPECT_STRUCTURE] ||
                             !aspect_is_named(&filler->shapes, ASPECT_STRING)))
        draw(filler, group, &brackets);
    pair_up(&brackets, group_values(group, 0), group_size(group), stack);
    match_kinds(&brackets, group_values(group, 0), group_size(group), stack);
    free(stack);
}
