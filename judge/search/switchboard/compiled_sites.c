/* The best site is an expression whose place imposes a type, since that is right whatever the edit
 * does. Where the way up to one leads through dear code or ends in a declaration, an expression
 * that keeps its own type will do. The last resort is a copy of whole statements. */
#include "search/switchboard/compiled_sites.h"

#include "run/toolchain/scan.h"
#include "search/switchboard/compiled_statements.h"
#include "search/switchboard/compiled_values.h"

/* Microseconds: a branch's own, and the most that a copy may take for the sake of a surer type. */
enum { BRANCH_WEIGHT = 60, SURE_WEIGHT = 450 };

int site_order(const Site *a, const Site *b)
{
    static const int depth[] = {[SITE_GAP] = 0, [SITE_REST] = 1, [SITE_RUN] = 2, [SITE_VALUE] = 3};

    if (a->file != b->file)
        return a->file - b->file;
    if (a->bytes.first != b->bytes.first)
        return a->bytes.first - b->bytes.first;
    if (a->form != b->form)
        return depth[a->form] - depth[b->form];
    if (a->bytes.end != b->bytes.end)
        return b->bytes.end - a->bytes.end;
    if (a->form != SITE_VALUE)
        return 0;
    /* A cast to the value's own type goes inside, or it would undo an edit that widens it. */
    int order = value_is_own_type(a->node, a->type) - value_is_own_type(b->node, b->type);
    return order ? order : strcmp(a->type, b->type);
}

static bool site_holds(const Site *outer, const Site *inner)
{
    if (inner->form != SITE_GAP || outer->form == SITE_GAP)
        return bytes_hold(outer->bytes, inner->bytes);
    return outer->bytes.first < inner->bytes.first &&
           inner->bytes.end < outer->bytes.end + (outer->form == SITE_REST);
}

bool sites_nest(const Site *a, const Site *b)
{
    return a->file == b->file && (site_holds(a, b) || site_holds(b, a));
}

static Bytes reach_of(const Edit *edit)
{
    return (Bytes){edit->splices[0].bytes.first, edit->splices[edit->splice_count - 1].bytes.end};
}

/* Unless the site is of no use. */
static bool add_piece(const Placer *placer, Placement *placement, Site site, const char *text,
                      int64_t weight)
{
    FOR_EACH (barred, &placer->barred)
        if (!site_order(barred, &site))
            return false;
    for (int i = 0; i < placement->count; i++)
        if (sites_nest(&placement->pieces[i].site, &site))
            return false;
    if (placement->count == MOST_PIECES ||
        (!text && text_has_directive(tree_text(placer->facts->tree, site.file, site.bytes))))
        return false;
    placement->pieces[placement->count++] = (Piece){site, text};
    placement->weight += BRANCH_WEIGHT + weight;
    return true;
}

static bool is_fixed(const TreeFacts *facts, const SyntaxNode *node)
{
    FOR_EACH_TWIN(twin, facts, node)
    if (facts_about(facts, twin)->is_fixed)
        return true;
    return false;
}

static const char *type_for(const TreeFacts *facts, const SyntaxNode *node, const Edit *keeping)
{
    return keeping ? value_kept_type(node, keeping->sort.traits & EDIT_RETYPES)
                   : value_imposed_type(facts->tree, node);
}

/* With the type that the edit keeps, or else with an imposed one. All twins must agree on it. */
static Placement place_value(const Placer *placer, const Edit *edit, const SyntaxNode *node,
                             bool keeps_type)
{
    const TreeFacts *facts = placer->facts;
    const char *type = type_for(facts, node, keeps_type ? edit : NULL);
    Placement placement = {.count = 0};

    if (!type || node->file != edit->file || !bytes_hold(node->bytes, reach_of(edit)) ||
        !facts_is_whole(facts, node) || is_fixed(facts, node))
        return placement;
    FOR_EACH_TWIN(twin, facts, node)
    {
        const char *other = type_for(facts, twin, keeps_type ? edit : NULL);
        if (!other || strcmp(type, other) != 0)
            return placement;
    }
    add_piece(placer, &placement, (Site){SITE_VALUE, node->file, node->bytes, type, node}, NULL,
              facts_weight(facts, node, node));
    return placement;
}

static Placement place_in_expression(const Placer *placer, const Edit *edit, const SyntaxNode *node)
{
    Placement kept = {.count = 0};

    for (; node_is_expression(node); node = node->parent) {
        if (kept.count && facts_weight(placer->facts, node, node) > SURE_WEIGHT)
            break;
        Placement sure = place_value(placer, edit, node, false);
        if (sure.count)
            return sure;
        if (!kept.count)
            kept = place_value(placer, edit, node, true);
    }
    return kept;
}

static Site run_site(const SyntaxNode *first, const SyntaxNode *last)
{
    return (Site){SITE_RUN, first->file, {first->bytes.first, last->bytes.end}, NULL, first};
}

/* Runs of one statement and runs to the end of a block are never partly within each other. */
static Placement place_run(const Placer *placer, const Edit *edit, const SyntaxNode *first)
{
    const TreeFacts *facts = placer->facts;
    const SyntaxNode *last = first, *block = first->parent;
    bool is_in_block = block_has_own_end(facts->tree, block) && block_has_text_of(block, first);
    bool needs_rest = statement_declares(facts->tree, first);
    Placement placement = {.count = 0};

    if (!facts_is_headed(facts, first) || first->file != edit->file ||
        node_function(first) == block || is_fixed(facts, first))
        return placement;
    while (is_in_block && last->next && statement_spills(last)) {
        last = last->next;
        needs_rest |= statement_declares(facts->tree, last);
    }
    Site site = run_site(first, last);
    if (is_in_block && (needs_rest || !bytes_hold(site.bytes, reach_of(edit)))) {
        while (last->next)
            last = last->next;
        site.form = SITE_REST;
        site.bytes.end = block->bytes.end - 1;
    } else if (needs_rest || first->place == PLACE_START) {
        return placement;
    }
    if (bytes_hold(site.bytes, reach_of(edit)) && !statement_spills(last) &&
        !statements_have_label(first, last))
        add_piece(placer, &placement, site, NULL, facts_weight(facts, first, last));
    return placement;
}

/* The statement of the block where the edit starts. An added `else` belongs to the one before. */
static const SyntaxNode *first_touched(const TreeFacts *facts, const SyntaxNode *block,
                                       const Edit *edit)
{
    Str added = str_trim(str(edit->splices->with));
    int at = reach_of(edit).first - (scan_find_word(added, "else") == added.data);
    const SyntaxNode *touched = block->first;

    FOR_EACH_BELOW (child, block)
        if (block_has_text_of(block, child) && child->bytes.first <= at &&
            facts_is_headed(facts, child))
            touched = child;
    return touched;
}

static Placement place_in_statement(const Placer *placer, const Edit *edit, const SyntaxNode *node)
{
    for (; node && node_function(node); node = node->parent) {
        const SyntaxNode *start =
            node->kind == SYNTAX_BLOCK ? first_touched(placer->facts, node, edit) : NULL;
        Placement placement = start ? place_run(placer, edit, start) : (Placement){.count = 0};
        if (!placement.count && node_is_statement(node) && node->parent->kind != SYNTAX_BLOCK)
            placement = place_run(placer, edit, node);
        if (placement.count)
            return placement;
    }
    return (Placement){.count = 0};
}

static bool add_gap(const Placer *placer, Placement *placement, const SyntaxNode *block, int at,
                    const char *text)
{
    return facts_is_whole(placer->facts, block) && !is_fixed(placer->facts, block) &&
           add_piece(placer, placement, (Site){SITE_GAP, block->file, {at, at}, NULL, block}, text,
                     text_weight(text));
}

/* For a splice that inserts statements in a block, or replaces whole ones. */
static bool add_statements(const Placer *placer, Placement *placement, const Edit *edit,
                           const Splice *splice)
{
    const TreeFacts *facts = placer->facts;
    const char *text = splice->with;
    const SyntaxNode *block =
        text_is_statements(text) ? block_around(facts->tree, edit->node, splice->bytes) : NULL;
    int before = placement->count;

    if (!block)
        return false;
    FOR_EACH_BELOW (child, block) {
        if (child->bytes.end <= splice->bytes.first || splice->bytes.end <= child->bytes.first)
            continue;
        if (!bytes_hold(splice->bytes, child->bytes) || !block_has_text_of(block, child) ||
            statement_declares(facts->tree, child) || !facts_is_headed(facts, child) ||
            statement_spills(child) || statements_have_label(child, child) ||
            is_fixed(facts, child) ||
            text_has_directive(tree_text(facts->tree, child->file, child->bytes)) ||
            !add_piece(placer, placement, run_site(child, child), text,
                       *text ? MAX(text_weight(text), facts_weight(facts, child, child)) : 0))
            return false;
        text = "";
    }
    return placement->count > before ||
           (splice->bytes.first == splice->bytes.end &&
            add_gap(placer, placement, block, splice->bytes.first, text));
}

static Placement place_statements(const Placer *placer, const Edit *edit)
{
    Placement placement = {.count = 0};

    for (int i = 0; i < edit->splice_count; i++)
        if (!add_statements(placer, &placement, edit, &edit->splices[i]))
            return (Placement){.count = 0};
    return placement;
}

/* The variable that the splice gives a value, if nothing else in its declaration needs that. */
static const SyntaxNode *variable_given_value(const SyntaxNode *declaration, const Splice *splice)
{
    const SyntaxNode *variable = NULL;

    FOR_EACH_WITHIN (node, declaration)
        if (variable && node->declaration == variable)
            return NULL;
        else if (node->kind == SYNTAX_VARIABLE && node->flags & IS_WRITTEN &&
                 node->bytes.end == splice->bytes.first && splice->bytes.first == splice->bytes.end)
            variable = node;
    return variable && !(variable->flags & IS_GLOBAL) ? variable : NULL;
}

/* An added initial value is assigned after the declaration. */
static Placement place_initial_values(Placer *placer, const Edit *edit)
{
    const SyntaxNode *declaration = node_statement(edit->node);
    Placement placement = {.count = 0};
    AUTO(Buf) text = {0};

    if (!declaration || declaration->kind != SYNTAX_DECLARATION ||
        !(declaration->flags & IS_WRITTEN) || declaration->parent->kind != SYNTAX_BLOCK)
        return placement;
    for (const Splice *splice = edit->splices; splice < edit->splices + edit->splice_count;
         splice++) {
        const SyntaxNode *variable = variable_given_value(declaration, splice);
        const char *value = splice->with + strspn(splice->with, " =");
        if (!variable)
            return placement;
        if (type_is_number(variable->type) && *value != '{')
            buf_printf(&text, "%s = %s; ", variable->name, value);
        else if (variable->type.sort == SORT_ARRAY && !value[strspn(value, "{0}\" ")])
            buf_printf(&text, "__builtin_memset(&%s, 0, sizeof %s); ", variable->name,
                       variable->name);
        else
            return placement;
    }
    add_gap(placer, &placement, declaration->parent, declaration->bytes.end,
            arena_keep(&placer->arena, buf_take(&text)));
    return placement;
}

/* An edit of a declaration or a definition may lie within one expression of it. */
static const SyntaxNode *start_of(const SyntaxTree *tree, const Edit *edit)
{
    const SyntaxNode *node = edit->node;

    if (node->kind == SYNTAX_VARIABLE)
        FOR_EACH_BELOW (child, node)
            if (child->place != PLACE_TYPE && child->place != PLACE_LENGTH &&
                bytes_hold(child->bytes, reach_of(edit)))
                return child;
    if (node->kind != SYNTAX_MACRO && node->parent && node->parent->kind == SYNTAX_MACRO)
        node = node->parent;
    const SyntaxNode *body = node->kind == SYNTAX_MACRO ? node_child(node, PLACE_BODY) : NULL;
    for (const SyntaxNode *other = tree->nodes.items;
         body && other < tree->nodes.items + tree->nodes.count; other++)
        if (other->flags & IS_IN_DEFINITION && other != body && node_is_expression(other) &&
            other->file == body->file && other->bytes.first == body->bytes.first &&
            other->bytes.end == body->bytes.end)
            return other;
    return edit->node;
}

Placement placer_place(Placer *placer, const Edit *edit)
{
    const SyntaxNode *start = start_of(placer->facts->tree, edit);
    Placement placement = {.count = 0};

    if (node_is_expression(start))
        placement = place_in_expression(placer, edit, start);
    else if (edit->sort.traits & EDIT_INITIALISES)
        placement = place_initial_values(placer, edit);
    if (!placement.count && node_is_statement(start))
        placement = place_statements(placer, edit);
    if (!placement.count)
        placement = place_in_statement(placer, edit, start);
    for (int i = 0; i < edit->splice_count && placement.count && !placement.pieces->text; i++)
        placement.weight += text_weight(edit->splices[i].with);
    return placement;
}

void placer_free(Placer *placer)
{
    free(placer->barred.items);
    arena_free(&placer->arena);
    *placer = (Placer){0};
}
