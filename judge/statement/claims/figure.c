#include "statement/claims/figure.h"

#include "description/model.h"

/* The words for a polygon's shape and for its direction may be sentences apart. */
struct Figure {
    ARRAY(const char *) points; /* The names in each repeated line that has just two numbers. */
    bool is_convex;
    const char *direction; /* As the last argument of a rule. */
};

static bool is_point(const Part *line)
{
    FOR_EACH (field, &line->fields)
        if (field->literal || field->count || field_is_string(field) || !field_rows(field))
            return false;
    return line->fields.count == 2;
}

static const struct Figure *figure_of(ClaimContext *context)
{
    struct Figure *figure = context->figure;
    Arena *arena = context->arena;

    if (figure)
        return figure;
    figure = context->figure = arena_allocate(arena, 1, sizeof *figure);
    FOR_EACH (field, &context->layout->values)
        if (is_point((*field)->line) && *field == (*field)->line->fields.items)
            ARENA_PUSH(arena, &figure->points,
                       arena_keep(arena, text_format("%s, %s", (*field)->name, (*field)[1].name)));
    bool turns_left = context_says(context, "counterclockwise_words");
    bool turns_right = context_says(context, "clockwise_words");
    figure->is_convex = context_says(context, "convex_words");
    figure->direction = turns_left == turns_right ? ", \"either\""
                        : turns_right             ? ", \"clockwise\""
                                                  : "";
    return figure;
}

/* For all the lists of points, or else for the first. */
static void add_for_points(Expansion *expansion, const char *rule, const char *more)
{
    const struct Figure *figure = figure_of(expansion->context);
    AUTO(Buf) rules = {0};

    FOR_EACH (points, &figure->points)
        buf_printf(&rules, "%s%s(%s%s)", rules.length ? "; " : "", rule, *points, more);
    if (figure->points.count > 1)
        expansion_add(expansion, "%s", buf_text(&rules));
    if (figure->points.count)
        expansion_add(expansion, "%s(%s%s)", rule, figure->points.items[0], more);
}

static void expand_convex(Expansion *expansion)
{
    add_for_points(expansion, "convex", figure_of(expansion->context)->direction);
    add_for_points(expansion, "weakly_convex", figure_of(expansion->context)->direction);
}

static void expand_polygon(Expansion *expansion)
{
    if (figure_of(expansion->context)->is_convex)
        expand_convex(expansion);
    add_for_points(expansion, "polygon", figure_of(expansion->context)->direction);
}

static void expand_no_three_collinear(Expansion *expansion)
{
    const struct Figure *figure = figure_of(expansion->context);

    if (figure->is_convex)
        add_for_points(expansion, "convex", figure->direction);
    if (figure->points.count == 1)
        add_for_points(expansion, "no_three_collinear", "");
}

const Shorthand FIGURE_SHORTHANDS[] = {
    {"polygon", expand_polygon},
    {"convex", expand_convex},
    {"no_three_collinear", expand_no_three_collinear},
    {NULL, NULL},
};
