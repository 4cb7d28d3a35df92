/* Any two integers that stand side by side in repeated lines may be the ends of edges. What the
 * statement says of them gives each such pair a score, and the first with the highest is taken. */
#include "statement/claims/network.h"

#include "description/model.h"
#include "statement/claims/callings.h"

enum { SCORE_COUNTED = 4, SCORE_TREE_SIZED = 4, SCORE_LINKED = 3, SCORE_CALLED = 1 };

typedef struct {
    const Field *from, *to;
    const char *names;
    int score;
} Edges;

struct Network {
    ARRAY(Edges) candidates;
    const Edges *edges;              /* Or NULL. */
    bool is_directed, is_undirected; /* Both, where the statement has words for both. */
};

/* The n of n - 1 rows; or NULL. */
static const char *tree_size(const Field *field, Arena *arena)
{
    Str count = str(field_count(field));
    const char *ending = str_take_prefix(&count, "(") ? " - 1)" : " - 1";

    return count.length && text_ends_with(count.data, ending) &&
                   strcspn(count.data, ")") + 1 >= count.length
               ? arena_keep(arena, str_copy(str_head(count, count.length - strlen(ending))))
               : NULL;
}

static bool may_be_end(const Field *field)
{
    return field->kind == FIELD_INTEGER && field_count(field) && !field->is_size &&
           !(field->count && field_rows(field)) && field->line->parent->kind != PART_CHOICE;
}

static bool may_be_ends(const Field *from, const Field *to)
{
    return from != to && may_be_end(from) && may_be_end(to) && field_rows(from) == field_rows(to) &&
           !strcmp(field_count(from), field_count(to));
}

static int score_of(ClaimContext *context, const Field *from, const Field *to)
{
    const Field *counter = field_of_name(context->layout, str(field_count(from)));
    int score = 0;

    if (counter && callings_match(context, counter, CALLING_COUNTS, "edge_noun"))
        score += SCORE_COUNTED;
    if (tree_size(from, context->arena) && !from->count)
        score += SCORE_TREE_SIZED;
    score += SCORE_CALLED * callings_match(context, from, CALLING_OWNER, "edge_noun");
    return score + SCORE_CALLED * (callings_match(context, from, CALLING_IS, "vertex_noun") &&
                                   callings_match(context, to, CALLING_IS, "vertex_noun"));
}

static void note_links(Matcher *matcher, struct Network *network)
{
    ClaimContext *context = matcher->context;

    for (size_t at = 0; at < MIN(matcher->sentence->words.count, MOST_MATCHED_WORDS); at++) {
        Matches links = matcher_find(matcher, "link", at);
        FOR_EACH (edges, &network->candidates)
            if (links.count && !strcmp(links.items[0].meaning, edges->names))
                edges->score = SCORE_LINKED + score_of(context, edges->from, edges->to);
        network->is_undirected |= matcher_find(matcher, "undirected_words", at).count > 0;
        network->is_directed |= matcher_find(matcher, "directed_words", at).count > 0;
    }
}

static bool is_one_way(ClaimContext *context, const Edges *edges)
{
    FOR_EACH (sentence, context->sentences) {
        AUTO(Matcher) matcher = context_matcher(context, sentence);
        for (size_t at = 0; may_be_about_input(sentence) && at < sentence->words.count; at++) {
            Matches links = matcher_find(&matcher, "one_way_link", at);
            if (links.count && !strcmp(links.items[0].meaning, edges->names))
                return true;
        }
    }
    return false;
}

static const struct Network *network_of(ClaimContext *context)
{
    const Fields *values = &context->layout->values;
    struct Network *network = context->network;
    Arena *arena = context->arena;

    if (network)
        return network;
    network = context->network = arena_allocate(arena, 1, sizeof *network);
    for (size_t i = 0; i + 1 < values->count; i++) {
        const Field *ends[] = {values->items[i], values->items[i + 1]};
        if (may_be_ends(ends[0], ends[1]))
            ARENA_PUSH(arena, &network->candidates,
                       (Edges){ends[0], ends[1], referents_names(&(Referents){ends, 2, 0}, arena),
                               score_of(context, ends[0], ends[1])});
    }
    FOR_EACH (sentence, context->sentences) {
        AUTO(Matcher) matcher = context_matcher(context, sentence);
        if (network->candidates.count && may_be_about_input(sentence))
            note_links(&matcher, network);
    }
    FOR_EACH (edges, &network->candidates)
        if (network->edges ? edges->score > network->edges->score
                           : edges->score || !edges->from->count)
            network->edges = edges;
    if (network->edges && !network->is_directed && !network->is_undirected)
        network->is_directed = is_one_way(context, network->edges);
    return network;
}

static bool has_seen_zero(const Field *field)
{
    return strings_contain(&field->seen, "0");
}

/* The edges of a tree touch every vertex, so the samples show whether they count from 0. */
static void add_tree(Expansion *expansion, const Edges *edges, Buf *plain, Buf *bounded)
{
    const char *size = tree_size(edges->from, expansion->context->arena), *names = edges->names;
    bool is_from_zero = has_seen_zero(edges->from) || has_seen_zero(edges->to);

    buf_printf(plain, "%stree(%s)", plain->length ? "; " : "", names);
    if (size)
        buf_printf(bounded, is_from_zero ? "0 <= %s < %s; " : "1 <= %s <= %s; ", names, size);
}

static void add_trees(Expansion *expansion, const struct Network *network, bool takes_all)
{
    AUTO(Buf) plain = {0};
    AUTO(Buf) bounds = {0};
    const Part *last_rows = field_rows(network->edges->from);

    add_tree(expansion, network->edges, &plain, &bounds);
    FOR_EACH (edges, &network->candidates)
        if (takes_all && edges > network->edges && field_rows(edges->from) != last_rows &&
            tree_size(edges->from, expansion->context->arena)) {
            add_tree(expansion, edges, &plain, &bounds);
            last_rows = field_rows(edges->from);
        }
    expansion_add(expansion, "%s", buf_text(&plain));
    if (bounds.length)
        expansion_add(expansion, "%s%s", buf_text(&bounds), buf_text(&plain));
}

static void add_parents(Expansion *expansion)
{
    FOR_EACH (value, &expansion->context->layout->values) {
        const Field *field = *value;
        const char *size = tree_size(field, expansion->context->arena);
        bool is_called = callings_match(expansion->context, field, CALLING_IS, "parent_noun");
        if (!may_be_end(field) || (!is_called && !size))
            continue;
        if (size) {
            expansion_add(expansion, "parents(%s)", field->name);
            expansion_add(expansion,
                          has_seen_zero(field) ? "0 <= %1$s < %2$s; parents(%1$s)"
                                               : "1 <= %1$s <= %2$s; parents(%1$s)",
                          field->name, size);
        } else {
            expansion_add(expansion, "parents(%s, -1)", field->name);
            expansion_add(expansion, "parents(%s, 0)", field->name);
        }
        return;
    }
}

static void expand_tree(Expansion *expansion)
{
    const struct Network *network = network_of(expansion->context);
    bool has_edges = network->edges && network->edges->score;

    if (!has_edges)
        add_parents(expansion);
    if (network->edges) {
        add_trees(expansion, network, true);
        add_trees(expansion, network, false);
    }
    if (has_edges)
        add_parents(expansion);
}

/* Where the statement does not settle whether the edges are directed, the stricter rule comes
 * first. In the rules, # stands for the ends. */
static void add_by_direction(Expansion *expansion, const char *undirected, const char *directed,
                             bool is_directed_stricter)
{
    const struct Network *network = network_of(expansion->context);
    const char *rules[] = {network->is_directed && !network->is_undirected ? NULL : undirected,
                           network->is_directed ? directed : NULL};

    for (size_t i = 0; network->edges && i < COUNT(rules); i++) {
        const char *rule = rules[i ^ is_directed_stricter];
        AUTO(Text) named = rule ? text_replace(rule, "#", network->edges->names) : NULL;
        if (rule)
            expansion_add(expansion, "%s", named);
    }
}

static bool has_tree_size(Expansion *expansion)
{
    const Edges *edges = network_of(expansion->context)->edges;

    return !edges || !edges->score || tree_size(edges->from, expansion->context->arena);
}

static bool are_queries(ClaimContext *context, const Edges *edges)
{
    const Field *counter = field_of_name(context->layout, str(field_count(edges->from)));

    return counter && callings_match(context, counter, CALLING_COUNTS, "query_noun");
}

/* It promises nothing, and gives the input the shapes of graphs. */
static void expand_graph(Expansion *expansion)
{
    const struct Network *network = network_of(expansion->context);

    if (!has_tree_size(expansion) && network->edges->score >= SCORE_LINKED &&
        !are_queries(expansion->context, network->edges) &&
        !(network->is_directed && network->is_undirected))
        add_by_direction(expansion, "graph(#)", "digraph(#)", false);
    expansion_add(expansion, "%s", "");
}

static void expand_simple(Expansion *expansion)
{
    add_by_direction(expansion, "simple(#)", "digraph(#); simple(#)", false);
}

static void expand_no_loops(Expansion *expansion)
{
    const Edges *edges = network_of(expansion->context)->edges;

    if (edges)
        expansion_add(expansion, "%s != %s", edges->from->name, edges->to->name);
}

static void expand_no_repeats(Expansion *expansion)
{
    add_by_direction(expansion, "no_multiple_edges(#)", "distinct(#)", false);
}

/* "At most one road between two towns" may count both directions together. */
static void expand_no_repeats_between(Expansion *expansion)
{
    add_by_direction(expansion, "no_multiple_edges(#)", "no_multiple_edges(#)", false);
    add_by_direction(expansion, NULL, "distinct(#)", false);
}

static void expand_connected(Expansion *expansion)
{
    if (has_tree_size(expansion))
        expand_tree(expansion);
    add_by_direction(expansion, "connected(#)", "connected(#)", false);
}

/* Each vertex can be reached from each other. */
static void expand_all_reach(Expansion *expansion)
{
    if (has_tree_size(expansion))
        expand_tree(expansion);
    add_by_direction(expansion, "connected(#)", "strongly_connected(#)", true);
}

static void expand_acyclic(Expansion *expansion)
{
    add_by_direction(expansion, "acyclic(#)", "digraph(#); acyclic(#)", false);
}

static void expand_reachable(Expansion *expansion)
{
    AUTO(Text) undirected = text_format("reachable(#, %s)", expansion->arguments);
    AUTO(Text) directed = text_format("digraph(#); %s", undirected);

    add_by_direction(expansion, undirected, directed, true);
}

/* Any other rule, with further arguments behind its name: `@edges(max_degree, 3)`. */
static void expand_edges(Expansion *expansion)
{
    const Edges *edges = network_of(expansion->context)->edges;
    int length = (int)strcspn(expansion->arguments, ",");

    if (edges)
        expansion_add(expansion, "%.*s(%s%s)", length, expansion->arguments, edges->names,
                      expansion->arguments + length);
}

static bool is_bounded(const ClaimContext *context, const Field *field)
{
    FOR_EACH (claim, context->claims) {
        AUTO(Arena) arena = {0};
        Words words = words_of_formula(str(claim->readings.items[0]), &arena);
        FOR_EACH (word, &words)
            if (word_is(word, field->name) && strchr(claim->readings.items[0], '<'))
                return true;
    }
    return false;
}

/* The vertices have the numbers from the first argument to the second. */
static void expand_vertices(Expansion *expansion)
{
    const Edges *edges = network_of(expansion->context)->edges;
    const char *low = expansion->arguments, *high = strchr(low, ',');

    if (high && edges && edges->score >= SCORE_LINKED &&
        !(is_bounded(expansion->context, edges->from) && is_bounded(expansion->context, edges->to)))
        expansion_add(expansion, "%.*s <= %s <=%s", (int)(high - low), low, edges->names, high + 1);
}

const Shorthand NETWORK_SHORTHANDS[] = {
    {"graph", expand_graph},
    {"tree", expand_tree},
    {"simple", expand_simple},
    {"no_loops", expand_no_loops},
    {"no_repeats", expand_no_repeats},
    {"no_repeats_between", expand_no_repeats_between},
    {"connected", expand_connected},
    {"all_reach", expand_all_reach},
    {"acyclic", expand_acyclic},
    {"reachable", expand_reachable},
    {"edges", expand_edges},
    {"vertices", expand_vertices},
    {NULL, NULL},
};
