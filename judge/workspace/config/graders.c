#include "workspace/config/graders.h"

#include "base/paths.h"
#include "workspace/config/values.h"

#include <math.h>

const Grader DEFAULT_GRADER = {"", .accept_score = 1, .least = -INFINITY, .most = INFINITY};

static const char *const COMBINE_FLAGS[COMBINE_COUNT] = {"sum", "avg", "min", "max"};
static const char *const PICK_FLAGS[PICK_COUNT] = {"worst_error", "first_error", "always_accept"};

static bool apply_flag(Str flag, Grader *grader)
{
    for (Combine combine = 0; combine < COMBINE_COUNT; combine++) {
        if (str_is(flag, COMBINE_FLAGS[combine])) {
            grader->combine = combine;
            return true;
        }
    }
    for (VerdictPick pick = 0; pick < PICK_COUNT; pick++) {
        if (str_is(flag, PICK_FLAGS[pick]) ||
            (pick == PICK_WORST_ERROR && str_is(flag, "no_errors"))) {
            grader->pick = pick;
            return true;
        }
    }
    grader->accepts_any |= str_is(flag, "accept_if_any_accepted");
    grader->ignores_sample |= str_is(flag, "ignore_sample");
    return str_is(flag, "accept_if_any_accepted") || str_is(flag, "ignore_sample");
}

/* A list's items as one text. */
static char *joined_words(const Node *node)
{
    Buf words = {0};

    buf_append(&words, str(node->text));
    FOR_EACH (item, &node->values)
        buf_printf(&words, " %s", (*item)->text ? (*item)->text : "?");
    return buf_take(&words);
}

static bool read_flags(const Node *node, Grader *grader, Error *err)
{
    AUTO(Text) flags = joined_words(node);

    grader->combine = COMBINE_SUM;
    grader->pick = PICK_WORST_ERROR;
    grader->accepts_any = grader->ignores_sample = false;
    for (Str rest = str(flags), flag; str_token(&rest, &flag);)
        if (!apply_flag(flag, grader))
            return node_error(node, err, "the default grader has no flag \"%.*s\"",
                              STR_ARGS(str_head(flag, 100)));
    return true;
}

static bool parse_bound(Str text, double *bound)
{
    *bound = str_is(text, "-inf") ? -INFINITY : INFINITY;
    return str_is(text, "-inf") || str_is(text, "inf") || str_is(text, "+inf") ||
           parse_decimal(text, bound);
}

static bool read_range(const Node *node, Grader *grader, Error *err)
{
    AUTO(Text) words = joined_words(node);
    Str rest = str(words), least, most, more;

    return (str_token(&rest, &least) && str_token(&rest, &most) && !str_token(&rest, &more) &&
            parse_bound(least, &grader->least) && parse_bound(most, &grader->most) &&
            grader->least <= grader->most) ||
           node_error(node, err, "expected the least and the most score, such as \"0 100\"");
}

static bool read_on_reject(const Node *node, Grader *grader, Error *err)
{
    grader->continues = str_is(str(node->text), "continue");
    return grader->continues || str_is(str(node->text), "break") ||
           node_error(node, err, "expected break or continue");
}

bool grader_read_scores(const Node *map, Grader *grader, Error *err)
{
    const Node *accept = node_get(map, "accept_score"), *reject = node_get(map, "reject_score"),
               *range = node_get(map, "range");

    grader->gives_scores |= accept || reject || range;
    return (!accept || field_number(accept, &grader->accept_score, NULL, err)) &&
           (!reject || field_number(reject, &grader->reject_score, NULL, err)) &&
           (!range || read_range(range, grader, err));
}

bool grader_read(const Node *map, Grader *grader, Error *err)
{
    const Node *flags = node_get(map, "grader_flags"), *on_reject = node_get(map, "on_reject");

    return (!flags || read_flags(flags, grader, err)) &&
           (!on_reject || read_on_reject(on_reject, grader, err)) &&
           grader_read_scores(map, grader, err);
}

json_t *grader_json(const Grader *grader)
{
    json_t *flags =
        json_sprintf("%s %s%s%s", PICK_FLAGS[grader->pick], COMBINE_FLAGS[grader->combine],
                     grader->accepts_any ? " accept_if_any_accepted" : "",
                     grader->ignores_sample ? " ignore_sample" : "");
    json_t *object = json_pack("{ssso}", "on_reject", grader->continues ? "continue" : "break",
                               "grader_flags", flags);

    if (grader->gives_scores) {
        json_put(object, "accept_score", json_amount(grader->accept_score));
        json_put(object, "reject_score", json_amount(grader->reject_score));
        json_put(object, "range", json_sprintf("%.15g %.15g", grader->least, grader->most));
    }
    return object;
}

bool field_graders(const Node *node, void *target, Arena *arena, Error *err)
{
    static const Field fields[] = {{"folder", field_text, offsetof(Grader, folder)},
                                   {"grader_flags", NULL, 0},
                                   {"on_reject", NULL, 0},
                                   {"accept_score", NULL, 0},
                                   {"reject_score", NULL, 0},
                                   {"range", NULL, 0},
                                   {0}};
    Graders *graders = target;

    if (!node_expect(node, NODE_LIST, err))
        return false;
    graders->items = arena_allocate(arena, node->values.count, sizeof(Grader));
    FOR_EACH (item, &node->values) {
        Grader grader = DEFAULT_GRADER;
        if (!fields_read(*item, fields, &grader, arena, err) || !grader_read(*item, &grader, err))
            return false;
        if (!text_matches(grader.folder, "^((sample|secret)(/[^/]+)*)?$"))
            return node_error(*item, err, "a grader's folder is in `sample` or `secret`");
        if (grader.ignores_sample && *grader.folder)
            return node_error(*item, err, "ignore_sample is only for the grader with no `folder`");
        FOR_EACH (earlier, graders)
            if (!strcmp(earlier->folder, grader.folder))
                return node_error(*item, err, "this folder has a grader already");
        graders->items[graders->count++] = grader;
    }
    return true;
}

json_t *graders_json(const Graders *graders)
{
    json_t *list = json_array();

    FOR_EACH (grader, graders) {
        json_t *item = json_object();
        if (*grader->folder)
            json_put(item, "folder", json_text(grader->folder));
        json_object_update_new(item, grader_json(grader));
        json_array_append_new(list, item);
    }
    return list;
}

bool graders_load(const json_t *list, Graders *graders, Arena *arena)
{
    AUTO(Text) text = list ? json_dumps(list, JSON_ENCODE_ANY) : NULL;
    const Node *root;
    Error damage;

    return document_parse(str(text), "graders", arena, &root, &damage) &&
           field_graders(root, graders, arena, &damage);
}

void graders_hash(const Graders *graders, Hash *hash)
{
    AUTO(Json) list = graders_json(graders);
    AUTO(Text) text = json_dumps(list, 0);

    if (graders->count)
        hash_field(hash, str(text));
}

const Grader *graders_find(const Graders *graders, const char *folder)
{
    const Grader *nearest = &DEFAULT_GRADER;

    FOR_EACH (grader, graders)
        if ((!*grader->folder || path_within(folder, grader->folder)) &&
            strlen(grader->folder) >= strlen(nearest->folder))
            nearest = grader;
    return nearest;
}

bool graders_give_scores(const Graders *graders)
{
    FOR_EACH (grader, graders)
        if (grader->gives_scores)
            return true;
    return false;
}
