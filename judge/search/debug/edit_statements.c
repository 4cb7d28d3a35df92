#include "search/debug/edit_statements.h"

enum { MOST_GUARDED = 5, MOST_RESET = 8 };

/* The numbers in scope that were declared last. Returns how many. */
static size_t find_numbers(const Proposer *proposer, int at, const Declared **found, size_t room)
{
    const Syntax *syntax = proposer->syntax;
    size_t count = 0;

    for (size_t i = syntax->variables.count; i-- && count < room;) {
        const Declared *variable = &syntax->variables.items[i];
        if (!variable->depth && variable->type != TYPE_OTHER && !variable->is_constant &&
            is_in_scope(syntax, variable, at))
            found[count++] = variable;
    }
    return count;
}

static const char *name_of(const Proposer *proposer, const Declared *variable)
{
    return proposer_text(proposer, variable->name, variable->name + 1);
}

static void drop_operands(Proposer *proposer, int first, int end)
{
    const Syntax *syntax = proposer->syntax;

    for (int at = first, stop; at < end; at = stop + 1) {
        stop = syntax_find(syntax, at, end, "&& ||");
        if (at > first) /* With the operator before it. */
            propose(proposer, COST_RARE, at - 1, stop, "%s", "");
        else if (stop < end) /* With the one after it. */
            propose(proposer, COST_RARE, at, stop + 1, "%s", "");
        if (is_at(syntax, at, "(") && step_over(syntax, at) == stop)
            drop_operands(proposer, at + 1, stop - 1);
    }
}

static void propose_condition(Proposer *proposer, const Site *site)
{
    static const char *const guards[] = {"&& %s != 0", "&& %s != 1", "&& %s > 0", "&& %s > 1",
                                         "|| %s == 0", "|| %s == 1", "|| %s < 0"};
    const Declared *numbers[MOST_GUARDED];
    size_t count = find_numbers(proposer, site->first, numbers, COUNT(numbers));
    const char *text = proposer_text(proposer, site->first, site->end);
    bool needs_brackets =
        syntax_find(proposer->syntax, site->first, site->end, "|| ? =") < site->end;

    drop_operands(proposer, site->first, site->end);
    propose(proposer, COST_RARE, site->first, site->end, "!(%s)", text);
    for (int value = 0; value < 2 && !site->repeats; value++)
        propose(proposer, COST_BOLD, site->first, site->end, "%d", value);
    for (size_t i = 0; i < count && !site->repeats; i++) {
        for (size_t j = 0; j < COUNT(guards); j++) {
            AUTO(Text) guard = text_replace(guards[j], "%s", name_of(proposer, numbers[i]));
            propose(proposer, COST_BOLD + 1, site->first, site->end,
                    needs_brackets ? "(%s) %s" : "%s %s", text, guard);
        }
        for (size_t j = 0; j < i; j++)
            propose(proposer, COST_BOLD + 2, site->first, site->end,
                    needs_brackets ? "(%s) && %s != %s" : "%s && %s != %s", text,
                    name_of(proposer, numbers[i]), name_of(proposer, numbers[j]));
    }
}

static bool mentions(const Syntax *syntax, const Declared *variable, int first, int end)
{
    for (int at = first; at < end; at++)
        if (str_equal(token_at(syntax, at)->text, token_at(syntax, variable->name)->text))
            return true;
    return false;
}

/* What to print, and then stop, for one small value of what has just been read. */
static void propose_edge_cases(Proposer *proposer, int at, int read)
{
    enum { LONGEST_ANSWER = 40, MOST_ANSWERS = 2 };
    const Declared *numbers[MOST_RESET];
    size_t count = find_numbers(proposer, at, numbers, COUNT(numbers));

    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < MIN(proposer->answers->count, MOST_ANSWERS) &&
                           mentions(proposer->syntax, numbers[i], read, at);
             j++) {
            AUTO(Text) answer = str_copy(str_trim(str(proposer->answers->items[j])));
            for (int value = 0;
                 value <= 1 && strlen(answer) <= LONGEST_ANSWER && !strpbrk(answer, "\n\"\\");
                 value++)
                propose(proposer, COST_GUARD, at, at, "if (%s == %d) { puts(\"%s\"); return 0; } ",
                        name_of(proposer, numbers[i]), value, answer);
        }
}

static void propose_insertions(Proposer *proposer, const Site *site)
{
    const Syntax *syntax = proposer->syntax;
    const Declared *numbers[MOST_RESET];
    int at = site->first, previous = at - 1;
    size_t count = find_numbers(proposer, at, numbers, COUNT(numbers));
    bool is_last = is_at(syntax, at, "}");

    while (previous > 1 && !is_at(syntax, previous - 1, "; { }"))
        previous--;
    /* A variable may need a reset before a loop, or at either end of a block within one. */
    bool may_reset = is_at(syntax, at, "for while do") ||
                     (site->is_in_loop && (is_last || is_at(syntax, at - 1, "{")));
    for (size_t i = 0; i < count && may_reset; i++)
        for (int value = 0; value <= 1; value++)
            propose(proposer, COST_RARE + value, at, at, "%s = %d; ", name_of(proposer, numbers[i]),
                    value);
    if (is_last || is_at(syntax, at, "case default")) {
        if (site->is_in_loop)
            propose(proposer, COST_PLAIN + 1, at, at, "break; ");
        propose(proposer, COST_RARE, at, at, "return 0; ");
    }
    if (is_last || is_at(syntax, at - 1, "}")) {
        propose(proposer, COST_RARE, at, at, "printf(\"\\n\"); ");
        propose(proposer, COST_RARE + 1, at, at, "printf(\" \"); ");
    }
    if (is_at(syntax, previous, "scanf cin") && !site->is_in_loop)
        propose_edge_cases(proposer, at, previous);
}

static void propose_initial_values(Proposer *proposer, const Site *site)
{
    const Syntax *syntax = proposer->syntax;

    /* They are tried in the gap after the declaration, and written into that. */
    FOR_EACH (variable, &syntax->variables) {
        if (!variable->is_local || variable->has_value || variable->type == TYPE_OTHER ||
            syntax_find(syntax, variable->name, site->first, ";") != site->first - 1 ||
            variable->scope_end < site->first || is_at(syntax, variable->type_first - 1, "("))
            continue;
        const char *name = name_of(proposer, variable);
        for (int value = 0; value <= 1 && !variable->depth; value++)
            propose(proposer, COST_USUAL + value, variable->name, variable->name + 1, "%s = %d",
                    name, value);
        if (is_at(syntax, variable->name + 1, "["))
            propose(proposer, COST_PLAIN, site->first, site->first,
                    "__builtin_memset(%s, 0, sizeof %s); ", name, name);
    }
}

void propose_statement_edits(Proposer *proposer)
{
    const Syntax *syntax = proposer->syntax;
    const Site *site = &syntax->sites.items[proposer->site];

    if (site->kind == SITE_CONDITION)
        propose_condition(proposer, site);
    if (site->kind == SITE_GAP) {
        propose_initial_values(proposer, site);
        propose_insertions(proposer, site);
    }
    if (site->kind != SITE_STATEMENT || site->end == site->first + 1)
        return;
    bool is_alone = is_at(syntax, site->first - 1, ") else do");
    const char *text = proposer_text(proposer, site->first, site->end);
    propose(proposer, COST_RARE, site->first, site->end, "%s", is_alone ? ";" : "");
    int equals = syntax_find(syntax, site->first, site->end, "=");
    if (equals < site->end &&
        syntax_find(syntax, equals, site->end, "+ - * / % , (") == site->end &&
        syntax_variable(syntax, equals + 1))
        propose(proposer, COST_RARE, site->first, site->end - 1, "%s = %s",
                proposer_text(proposer, equals + 1, site->end - 1),
                proposer_text(proposer, site->first, equals));
    if (is_at(syntax, site->first + 1, "(") && !is_at(syntax, site->first, "printf scanf return"))
        propose(proposer, COST_PLAIN, site->first, site->first, "return ");
    if (is_alone && site->is_in_loop)
        propose(proposer, COST_RARE, site->first, site->end, "{ %s break; }", text);
    if (is_alone)
        propose(proposer, COST_RARE + 1, site->first, site->end, "{ %s return 0; }", text);
}

#define SPLICES(proposer, cost, ...) \
    propose_splices(proposer, cost, (Splice[]){__VA_ARGS__}, COUNT(((Splice[]){__VA_ARGS__})))

static const char *statement_text(const Proposer *proposer, const Statement *statement,
                                  const char *before, const char *after)
{
    return arena_keep(proposer->arena,
                      text_format("%s%s%s", before,
                                  proposer_text(proposer, statement->first, statement->end),
                                  after));
}

static void propose_for_control(Proposer *proposer, const Statement *control)
{
    const Syntax *syntax = proposer->syntax;
    const Statement *all = syntax->statements.items,
                    *next = control->next == NONE ? NULL : &all[control->next];
    const Statement *body = &all[control->otherwise == NONE ? control->body : control->otherwise];

    if (body->end == body->first + 1 && next)
        propose(proposer, COST_USUAL, body->first, body->end, "%s", "");
    if (control->kind == STATEMENT_IF && control->otherwise == NONE && next &&
        next->kind != STATEMENT_DECLARATION)
        propose(proposer, next->kind == STATEMENT_IF ? COST_PLAIN : COST_RARE, next->first,
                next->first, "else ");
    if (control->otherwise != NONE)
        propose(proposer, COST_RARE, body->first - 1, body->first, "%s", "");
    if (control->otherwise != NONE)
        propose(proposer, COST_BOLD, body->first - 1, body->end, "%s", "");
    if (is_at(syntax, control->first, "if while") && control->otherwise == NONE)
        propose(proposer, COST_RARE, control->first, control->first + 1, "%s",
                control->kind == STATEMENT_IF ? "while" : "if");
    if (next && next->kind != STATEMENT_OTHER && next->kind != STATEMENT_DECLARATION) {
        /* The next statement belongs inside. */
        const char *last =
            arena_keep(proposer->arena,
                       text_format("%s }", proposer_text(proposer, next->end - 1, next->end)));
        if (body->kind == STATEMENT_BLOCK)
            SPLICES(proposer, COST_RARE, {body->end - 1, body->end, ""},
                    {next->end - 1, next->end, last});
        else
            SPLICES(proposer, COST_PLAIN + 1, {body->first, body->first, "{ "},
                    {next->end - 1, next->end, last});
    }
    if (body->kind == STATEMENT_BLOCK && body->last_inner != body->first_inner) {
        /* The last or the first one belongs outside. */
        const Statement *first = &all[body->first_inner];
        SPLICES(proposer, COST_RARE,
                {all[body->last_inner].first, all[body->last_inner].first, "} "},
                {body->end - 1, body->end, ""});
        if (first->kind == STATEMENT_SIMPLE)
            SPLICES(proposer, COST_RARE + 1,
                    {control->first, control->first, statement_text(proposer, first, "", " ")},
                    {first->first, first->end, ""});
    }
}

void propose_structure_edits(Proposer *proposer)
{
    const Syntax *syntax = proposer->syntax;

    FOR_EACH (statement, &syntax->statements) {
        const Statement *next =
            statement->next == NONE ? NULL : &syntax->statements.items[statement->next];
        proposer->site = statement->function;
        if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_LOOP)
            propose_for_control(proposer, statement);
        if (statement->kind != STATEMENT_SIMPLE || !next || next->kind == STATEMENT_DECLARATION ||
            next->kind == STATEMENT_OTHER || is_at(syntax, next->first, "return") ||
            is_at(syntax, statement->first, "scanf"))
            continue;
        SPLICES(proposer, COST_RARE + 1, {statement->first, statement->end, ""},
                {next->end - 1, next->end,
                 arena_keep(proposer->arena,
                            text_format("%s%s", proposer_text(proposer, next->end - 1, next->end),
                                        statement_text(proposer, statement, " ", "")))});
    }
}
