#include "search/edits/proposer.h"

#include "run/toolchain/scan.h"
#include "search/edits/shapes.h"

void proposer_free(Proposer *proposer)
{
    survey_free(&proposer->survey);
    scope_free(&proposer->scope);
}

const Scope *proposer_scope(Proposer *proposer, const SyntaxNode *node)
{
    if (proposer->scope_node != node) {
        scope_free(&proposer->scope);
        proposer->scope = scope_at(proposer->tree, node);
        proposer->scope_node = node;
    }
    return &proposer->scope;
}

Usage proposer_usage(const Proposer *proposer, const SyntaxNode *declaration)
{
    return survey_usage(&proposer->survey, proposer->tree, declaration);
}

bool is_python(const Proposer *proposer)
{
    return proposer->tree->dialect == DIALECT_PYTHON;
}

static bool is_used_as_number(const Proposer *proposer, const SyntaxNode *declaration)
{
    Usage usage = proposer_usage(proposer, declaration);

    return declaration && declaration->kind != SYNTAX_FUNCTION &&
           declaration->kind != SYNTAX_CLASS && !usage.is_collection && !usage.is_called;
}

bool variable_may_be_number(const Proposer *proposer, const Variable *variable)
{
    if (variable->type.sort != SORT_UNKNOWN || !is_python(proposer))
        return type_is_number(variable->type);
    return is_used_as_number(proposer, variable->declaration);
}

/* Whether Python's `a[i]` has as many indexes as `a` ever has, and is no slice. */
static bool is_last_index(const Proposer *proposer, const SyntaxNode *node)
{
    int depth = 0;

    if (last_child(node) && last_child(node)->kind == SYNTAX_SLICE)
        return false;
    for (; node->kind == SYNTAX_INDEX && node->first; node = node->first)
        depth++;
    return depth >= proposer_usage(proposer, node->declaration).depth;
}

bool may_be_number(const Proposer *proposer, const SyntaxNode *node)
{
    node = node_bare(node);
    if (node && node->kind == SYNTAX_KEYWORD)
        return false;
    if (!node || node->type.sort != SORT_UNKNOWN)
        return node && type_is_number(node->type);
    if (!is_python(proposer) || node->place == PLACE_OBJECT || node->place == PLACE_CALLEE ||
        (node->place == PLACE_VALUE &&
         (node->parent->kind == SYNTAX_EACH || node->parent->kind == SYNTAX_GENERATOR)))
        return false;
    switch (node->kind) {
    case SYNTAX_NAME:
        return is_used_as_number(proposer, node->declaration);
    case SYNTAX_INDEX:
        return is_last_index(proposer, node);
    case SYNTAX_BINARY:
        return may_be_number(proposer, node->first) && may_be_number(proposer, last_child(node));
    case SYNTAX_CHOICE:
        return may_be_number(proposer, node_child(node, PLACE_BODY));
    case SYNTAX_CALL:
        return !node_is(node, SYNTAX_CALL,
                        "range map zip enumerate print input split deque defaultdict Counter");
    case SYNTAX_UNARY:
        return *node->name != '*';
    default:
        return node->kind == SYNTAX_MEMBER || node->kind == SYNTAX_NUMBER;
    }
}

bool proposer_can_copy(Proposer *proposer, const SyntaxNode *node, const SyntaxNode *place)
{
    const Scope *scope = proposer_scope(proposer, place);

    FOR_EACH_WITHIN (inner, node) {
        const SyntaxNode *declaration = inner->kind == SYNTAX_NAME ? inner->declaration : NULL;
        if (!declaration || node_holds(node, declaration) ||
            (declaration->kind != SYNTAX_VARIABLE && declaration->kind != SYNTAX_NAME))
            continue;
        const Variable *variable = scope_find(scope, inner->name);
        if (!variable || variable->declaration != declaration)
            return false;
    }
    return true;
}

static const char *format_kept(Proposer *proposer, const char *format, va_list arguments)
{
    Buf text = {0};

    buf_vprintf(&text, format, arguments);
    return arena_keep(&proposer->edits->arena, buf_take(&text));
}

const char *proposer_format(Proposer *proposer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = format_kept(proposer, format, arguments);
    va_end(arguments);
    return text;
}

/* Whether it is in the value of a constant that no run can change. */
static bool is_in_constant(const SyntaxNode *node)
{
    while (node && node_is_expression(node) && node->kind != SYNTAX_LAMBDA)
        node = node->parent;
    if (!node || node->kind != SYNTAX_VARIABLE || !(node->flags & IS_CONSTANT))
        return false;
    FOR_EACH_WITHIN (inner, node)
        if (inner->kind == SYNTAX_NAME && inner->declaration &&
            !(inner->declaration->flags & IS_CONSTANT))
            return false;
    return true;
}

static int line_at(const SyntaxTree *tree, const SyntaxNode *node, int byte)
{
    if (byte < node->bytes.first)
        return tree_line_at(tree, node->file, byte);
    Str passed = tree_text(tree, node->file, (Bytes){node->bytes.first, byte});
    int line = node->line;
    for (size_t i = 0; i < passed.length; i++)
        line += passed.data[i] == '\n';
    return line;
}

void propose_splices(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                     const Splice *splices, size_t count)
{
    Splice *kept = arena_allocate(&proposer->edits->arena, count, sizeof *kept);
    int line = line_at(proposer->tree, node, splices->bytes.first);

    if (node->flags & IS_IN_DEFINITION || is_in_constant(node))
        sort.traits |= EDIT_DECLARES;
    memcpy(kept, splices, count * sizeof *kept);
    qsort(kept, count, sizeof *kept, splice_order);
    PUSH(proposer->edits, (Edit){sort, node, node->file, line, kept, (int)count});
}

void propose(Proposer *proposer, EditSort sort, const SyntaxNode *node, Bytes bytes,
             const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *with = format_kept(proposer, format, arguments);
    va_end(arguments);
    propose_splices(proposer, sort, node, SPLICES({bytes, with, 0}));
}

void propose_expression(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                        const char *operator, const char * format, ...)
{
    Dialect dialect = proposer->tree->dialect;
    bool is_loose = operator_binding(dialect, operator) < binding_needed(dialect, node);
    va_list arguments;

    va_start(arguments, format);
    const char *with = format_kept(proposer, format, arguments);
    va_end(arguments);
    propose(proposer, sort, node, node->bytes, is_loose ? "(%s)" : "%s", with);
}

void propose_part(Proposer *proposer, EditSort sort, const SyntaxNode *node, const SyntaxNode *part)
{
    /* Brackets that held an operation are left with nothing to do. */
    if (node->parent->kind == SYNTAX_BRACKETS && is_written(node->parent) && !operator_of(part) &&
        !((node->parent->flags ^ node->flags) & (IS_IN_DEFINITION | IS_IN_ARGUMENT)))
        node = node->parent;
    while (part->kind == SYNTAX_BRACKETS && is_written(part->first) &&
           part->first->kind != SYNTAX_LIST && part->first->kind != SYNTAX_ASSIGN &&
           !node_is(part->first, SYNTAX_BINARY, ","))
        part = part->first;
    if (!types_equal(node->type, part->type))
        sort.traits |= EDIT_RETYPES;
    propose_expression(proposer, sort, node, operator_of(part), "%s",
                       proposer_text(proposer, part));
}

static bool fits_place(Dialect dialect, const SyntaxNode *node, const char *operator)
{
    return operator_binding(dialect, operator) >= binding_needed(dialect, node);
}

void propose_operator(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                      const char *operator)
{
    Dialect dialect = proposer->tree->dialect;
    const SyntaxNode *whole = node;

    while (whole->parent->kind == SYNTAX_BINARY && is_written(whole->parent) &&
           (is_chain_link(proposer->tree, whole) || !fits_place(dialect, whole, operator)))
        whole = whole->parent;
    if (whole != node && whole->type.sort == SORT_STREAM)
        return;
    if (whole != node && !types_equal(whole->type, node->type))
        sort.traits |= EDIT_RETYPES;
    propose(proposer, sort, whole, node->mark, "%s", operator);
}

const char *proposer_line_end(const Proposer *proposer, const SyntaxNode *node)
{
    const char *text = buf_text(&proposer->tree->source->files.items[node->file].text);

    return text[strcspn(text, "\r\n")] == '\r' ? "\r\n" : "\n";
}

const char *proposer_indent(Proposer *proposer, const SyntaxNode *statement)
{
    Str before = tree_text(proposer->tree, statement->file, (Bytes){0, statement->bytes.first});
    size_t start = before.length;

    while (start && (before.data[start - 1] == ' ' || before.data[start - 1] == '\t'))
        start--;
    if (start && before.data[start - 1] != '\n')
        return NULL;
    return proposer_format(proposer, "%.*s", STR_ARGS(str_skip(before, start)));
}

/* What divides a new statement from one beside it. */
static const char *separator_beside(Proposer *proposer, const SyntaxNode *statement)
{
    const char *indent = proposer_indent(proposer, statement);

    if (!indent)
        return "; ";
    return proposer_format(proposer, "%s%s", proposer_line_end(proposer, statement), indent);
}

void propose_statement(Proposer *proposer, EditSort sort, const SyntaxNode *beside, bool is_after,
                       const char *format, ...)
{
    const char *separator = is_python(proposer) ? separator_beside(proposer, beside) : " ";
    va_list arguments;

    va_start(arguments, format);
    const char *text = format_kept(proposer, format, arguments);
    va_end(arguments);
    bool needs_semicolon = !is_python(proposer) &&
                           !(text_ends_with(text, "}") && !text_matches(text, "= *\\{[^;]*\\}$"));
    const char *added = proposer_format(proposer, "%s%s%s%s", is_after ? separator : "", text,
                                        needs_semicolon ? ";" : "", is_after ? "" : separator);
    Bytes start = {beside->bytes.first, beside->bytes.first};
    Bytes end = {beside->bytes.end, beside->bytes.end};

    if (is_python(proposer) || is_listed(beside) || beside->parent->kind == SYNTAX_CASE)
        propose_splices(proposer, sort, beside, SPLICES({is_after ? end : start, added, 0}));
    else
        propose_splices(
            proposer, sort, beside,
            SPLICES({start, proposer_format(proposer, "{ %s", is_after ? "" : added), 0},
                    {end, proposer_format(proposer, "%s }", is_after ? added : ""), 0}));
}

const char *proposer_text(Proposer *proposer, const SyntaxNode *node)
{
    AUTO(Text) written = str_copy(tree_text(proposer->tree, node->file, node->bytes));
    Buf text = {0};

    if (!strchr(written, '\n') || (is_python(proposer) && !node_is_expression(node)))
        return proposer_format(proposer, "%s", written);
    for (const char *at = written; *at;) {
        bool is_comment = false;
        size_t prose = scan_prose(at, is_python(proposer) ? "#" : "//", &is_comment);
        bool is_gap = prose ? is_comment : is_space(*at) || (*at == '\\' && is_space(at[1]));
        if (!is_gap)
            buf_append(&text, (Str){at, MAX(prose, 1)});
        else if (text.length && text.data[text.length - 1] != ' ')
            buf_push(&text, ' ');
        at += MAX(prose, 1);
    }
    return arena_keep(&proposer->edits->arena, buf_take(&text));
}

const char *proposer_operand(Proposer *proposer, const SyntaxNode *node, const char *operator)
{
    Dialect dialect = proposer->tree->dialect;
    const char *text = proposer_text(proposer, node);
    int own = operator_binding(dialect, operator_of(node));

    return own < TIGHTEST && own <= operator_binding(dialect, operator)
               ? proposer_format(proposer, "(%s)", text)
               : text;
}

const char *proposer_left(Proposer *proposer, const SyntaxNode *node, const char *operator)
{
    Dialect dialect = proposer->tree->dialect;
    bool is_alike =
        operator_binding(dialect, operator_of(node)) == operator_binding(dialect, operator);

    return is_alike && strcmp(operator, "**") != 0 && !node_is(node, SYNTAX_BINARY, COMPARISONS)
               ? proposer_text(proposer, node)
               : proposer_operand(proposer, node, operator);
}

const char *proposer_join(Proposer *proposer, const char *left, const char *operator,
                          const char * right)
{
    Dialect dialect = proposer->tree->dialect;
    int binding = operator_binding(dialect, operator);
    bool is_logical =
        binding == operator_binding(dialect, "&&") || binding == operator_binding(dialect, "||");
    bool has_gaps = strchr(left, ' ') || strchr(right, ' ');
    const char *gap = has_gaps || proposer->survey.is_spaced || is_logical ||
                              is_ascii_letter(*operator) || strchr("+-*&", *right)
                          ? " "
                          : "";

    return proposer_format(proposer, "%s%s%s%s%s", left, gap, operator, gap, right);
}

const char *proposer_word(const Proposer *proposer, const char *word)
{
    static const struct {
        const char *in_cpp, *in_c, *in_python;
    } words[] = {{"&&", "&&", "and"},
                 {"||", "||", "or"},
                 {"!", "!", "not "},
                 {"true", "1", "True"},
                 {"false", "0", "False"}};

    for (size_t i = 0; i < COUNT(words) && proposer->tree->dialect != DIALECT_CPP; i++)
        if (!strcmp(word, words[i].in_cpp))
            return is_python(proposer) ? words[i].in_python : words[i].in_c;
    return word;
}
