#include "search/switchboard/compiled_fittings.h"

#include "run/toolchain/scan.h"

/* Before a statement it needs no closing brace, and leaves a later `else` to the `if` that it had.
 */
#define STEP_BEFORE " if (GAUNTLET_STEP) {} else "
#define UNFILLED " __attribute__((uninitialized)) "
/* Filling a larger local with the pattern would take longer than the rest of a run. */
enum { MOST_FILLED_ELEMENTS = 4096 };

static void add(Fittings *fittings, const SyntaxNode *node, int at, Turn turn, const char *text)
{
    PUSH(&fittings->all, (Fitting){node->file, at, turn, text});
}

/* Such a function may have nothing but its `return` in C++11. */
static bool must_stay_bare(const TreeFacts *facts, const SyntaxNode *block)
{
    return block->first && !block->first->next && block->first->kind == SYNTAX_RETURN &&
           facts_may_be_evaluated(facts, block);
}

static bool can_probe(const TreeFacts *facts, const SyntaxNode *node)
{
    return node_is_statement(node) && node->kind != SYNTAX_BLOCK && node->kind != SYNTAX_CASE &&
           node->place != PLACE_START && node->place != PLACE_CONDITION &&
           node->place != PLACE_TARGET && node_function(node) && facts_is_headed(facts, node) &&
           !must_stay_bare(facts, node->parent) &&
           (node->parent->kind == SYNTAX_BLOCK || node->kind != SYNTAX_DECLARATION);
}

static int line_order(const void *a, const void *b)
{
    const WatchedLine *first = a, *second = b;

    return first->file != second->file ? first->file - second->file : first->line - second->line;
}

static void add_probes(Fittings *fittings, const TreeFacts *facts)
{
    ARRAY(const SyntaxNode *) probed = {0};
    size_t kept = 0;

    FOR_EACH (node, &facts->tree->nodes) {
        bool is_used = false;
        if (facts_about(facts, node)->first_twin != node || !can_probe(facts, node))
            continue;
        FOR_EACH_TWIN(twin, facts, node)
        is_used |= !(twin->flags & IS_UNUSED);
        if (!is_used)
            continue;
        PUSH(&probed, node);
        PUSH(&fittings->lines, (WatchedLine){node->file, node->line, false});
    }
    SORT(&fittings->lines, line_order);
    FOR_EACH (line, &fittings->lines)
        if (!kept || line_order(line, &fittings->lines.items[kept - 1]))
            fittings->lines.items[kept++] = *line;
    fittings->lines.count = kept;
    FOR_EACH (each, &probed) {
        const SyntaxNode *node = *each;
        const WatchedLine *line = bsearch(&(WatchedLine){node->file, node->line, false},
                                          fittings->lines.items, kept, sizeof *line, line_order);
        bool is_in_block = true;
        FOR_EACH_TWIN(twin, facts, node)
        is_in_block &= twin->parent->kind == SYNTAX_BLOCK;
        add(fittings, node, node->bytes.first, TURN_OF_PROBES,
            arena_keep(&fittings->arena,
                       text_format(is_in_block ? " GAUNTLET_PROBE(%d); "
                                               : " if (GAUNTLET_PROBE(%d)) {} else ",
                                   (int)(line - fittings->lines.items))));
    }
    free(probed.items);
}

/* By the lengths in the name of its type. One that is no number counts for little. */
static bool is_large_array(ValueType type)
{
    double elements = 1;

    for (const char *at = type.name; (at = strchr(at, '[')); at++)
        elements *= is_digit(at[1]) ? strtod(at + 1, NULL) : 1;
    return elements > MOST_FILLED_ELEMENTS;
}

/* An object's size is not known, so it is taken to be large. */
static void spare_large_locals(Fittings *fittings, const TreeFacts *facts,
                               const SyntaxNode *declaration)
{
    bool has_object = false;

    FOR_EACH_BELOW (variable, declaration) {
        bool is_array = variable->type.sort == SORT_ARRAY;
        if (variable->kind != SYNTAX_VARIABLE || variable->flags & (IS_GLOBAL | IS_REFERENCE))
            continue;
        if (is_array && is_large_array(variable->type) && !node_child(variable, PLACE_VALUE) &&
            variable->flags & IS_WRITTEN)
            add(fittings, variable, variable->bytes.end, TURN_OF_SUFFIXES, UNFILLED);
        has_object |= facts->tree->dialect == DIALECT_CPP && !node_child(variable, PLACE_VALUE) &&
                      (variable->type.sort == SORT_OTHER || strstr(variable->type.name, "array<"));
    }
    if (has_object && declaration->parent->kind == SYNTAX_BLOCK)
        add(fittings, declaration, declaration->bytes.first, TURN_OF_PREFIXES, UNFILLED);
}

static int fitting_order(const void *a, const void *b)
{
    const Fitting *first = a, *second = b;

    if (first->file != second->file)
        return first->file - second->file;
    return first->at != second->at ? first->at - second->at : (int)first->turn - (int)second->turn;
}

Fittings fittings_of(const TreeFacts *facts)
{
    Fittings fittings = {0};

    add_probes(&fittings, facts);
    FOR_EACH (node, &facts->tree->nodes) {
        if (node->flags & IS_UNUSED || facts_about(facts, node)->first_twin != node ||
            !facts_is_whole(facts, node))
            continue;
        if (node->kind == SYNTAX_BLOCK && node->parent == node_function(node) &&
            !must_stay_bare(facts, node) &&
            str_is(str_head(tree_text(facts->tree, node->file, node->bytes), 1), "{"))
            add(&fittings, node, node->bytes.first + 1, TURN_OF_STEPS, " GAUNTLET_STEP; ");
        if (node->kind == SYNTAX_DECLARATION && node_function(node))
            spare_large_locals(&fittings, facts, node);
    }
    SORT(&fittings.all, fitting_order);
    return fittings;
}

void fittings_free(Fittings *fittings)
{
    free(fittings->all.items);
    free(fittings->lines.items);
    arena_free(&fittings->arena);
    *fittings = (Fittings){0};
}

#define GAP " \t\r\n\\"
#define WORD LETTERS DIGITS "_"

/* Past the bracket that closes the one here, or NULL. */
static const char *past_brackets(const char *at)
{
    for (int depth = 0; *at; at++)
        if (!(depth += (*at == '(') - (*at == ')')))
            return at + 1;
    return NULL;
}

/* As in `while (auto *next = f())`, where no comma can come first. */
static bool declares_variable(const char *condition)
{
    size_t length = strspn(condition, WORD GAP "*&:<>");
    int words = 0;

    for (size_t i = 0; i < length; i++)
        words += is_word_letter(condition[i]) && !is_word_letter(condition[i + 1]);
    return words > 1 && condition[length] == '=' && condition[length + 1] != '=' &&
           (is_word_letter(condition[length - 1]) || is_space(condition[length - 1]));
}

/* Where the word at `at` needs a step, and which; or NULL. */
static const char *place_of_step(const char *at, Str word, const char **step)
{
    const char *next = at + word.length + strspn(at + word.length, GAP);

    *step = STEP_BEFORE;
    if (str_is(word, "goto"))
        return is_word_letter(*next) ? at : NULL;
    if (*next != '(' || !(str_is(word, "for") || str_is(word, "while")))
        return NULL;
    if (str_is(word, "for") || declares_variable(next + 1))
        return past_brackets(next);
    *step = "GAUNTLET_STEP, "; /* It may be the end of a `do`. */
    return next + 1;
}

void fuel_loops(Str text, Buf *fuelled)
{
    AUTO(Text) code = scan_code_only(text, "//");
    ARRAY(Splice) steps = {0};
    Str before = {0};
    size_t done = 0;

    for (const char *at = code; *(at += strcspn(at, WORD)); at += before.length) {
        Str word = {at, strspn(at, WORD)};
        const char *step, *place = str_is(before, "define") ? NULL : place_of_step(at, word, &step);
        if (place)
            PUSH(&steps, (Splice){{(int)(place - code), (int)(place - code)}, step, 0});
        before = word;
    }
    SORT(&steps, splice_order);
    FOR_EACH (step, &steps) {
        buf_append(fuelled, str_skip(str_head(text, (size_t)step->bytes.first), done));
        buf_append(fuelled, str(step->with));
        done = (size_t)step->bytes.first;
    }
    buf_append(fuelled, str_skip(text, done));
    free(steps.items);
}
