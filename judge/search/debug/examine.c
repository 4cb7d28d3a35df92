#include "search/debug/examine.h"

#include "run/syntax/parse.h"
#include "search/debug/build_causes.h"
#include "search/debug/output_causes.h"
#include "search/debug/python_causes.h"
#include "search/debug/warning_causes.h"
#include "search/edits/edit.h"

/* A function of so few statements, such as one that adds under a modulus, is seldom at fault. */
enum { MOST_WARNINGS = 4, STATEMENTS_OF_A_HELPER = 4 };

/* A build of C is cheap, so that has nothing left for later. */
void examine_plan(Study *study, Errands *errands)
{
    Dialect dialect = dialect_of(study->source->language);

    if (dialect == DIALECT_PYTHON) {
        PUSH(errands, python_causes_errand(study));
        return;
    }
    PUSH(errands, sanitizer_causes_errand(study));
    if (dialect == DIALECT_C)
        PUSH(errands, build_causes_errand(study));
    PUSH(errands, warning_causes_errand(study));
}

static void find_leak(Study *study)
{
    FOR_EACH (witness, &study->witnesses) {
        SourcePlace place = {0};
        if (!witness->offence.is_leak)
            continue;
        for (int file = 0; file < (int)study->source->files.count; file++) {
            Str rest = str(witness->offence.leak_place);
            int64_t line;
            if (str_take_prefix(&rest, path_name(source_file_name(study->source, file))) &&
                str_take_prefix(&rest, ":") && str_next_int(&rest, &line))
                place = (SourcePlace){file, (int)line};
        }
        PUSH(&study->causes, cause_of(CAUSE_OF_A_RUN, place, WEIGHT_OF_A_FAULT,
                                      "memory is allocated and never freed", str("")));
        return;
    }
}

static bool starts_at(const SyntaxNode *node, const Cause *cause)
{
    return node->kind != SYNTAX_FILE && node->file == cause->file && node->line == cause->line;
}

static bool is_helper(const SyntaxNode *function)
{
    int statements = 0;

    if (!function || node_is(function, SYNTAX_FUNCTION, "main solve"))
        return false;
    FOR_EACH_WITHIN (inner, function)
        statements += node_is_statement(inner) && inner->kind != SYNTAX_BLOCK;
    return statements <= STATEMENTS_OF_A_HELPER;
}

/* A teacher's code counts as a helper, since the author cannot change it. */
static bool is_in_helper(const Study *study, const Cause *cause)
{
    if (study->source->files.items[cause->file].is_teachers)
        return true;
    for (size_t i = 0; study->tree && i < study->tree->nodes.count; i++) {
        const SyntaxNode *node = &study->tree->nodes.items[i];
        if (starts_at(node, cause) && is_helper(node_function(node)))
            return true;
    }
    return false;
}

/* Each follows the fault or the caller that it has called. */
static void drop_far_callers(Study *study)
{
    size_t kept = 0;
    bool is_near = false;

    FOR_EACH (cause, &study->causes) {
        if (cause->class == CAUSE_CALLER && !is_near)
            continue;
        is_near = is_in_helper(study, cause);
        study->causes.items[kept++] = *cause;
    }
    study->causes.count = kept;
}

static bool is_beside_the_point(const Study *study, const Cause *warning)
{
    bool has_node = false;

    for (size_t i = 0; study->tree && i < study->tree->nodes.count; i++) {
        const SyntaxNode *node = &study->tree->nodes.items[i];
        if (!starts_at(node, warning))
            continue;
        if (failure_may_reach(study, node))
            return false;
        has_node = true;
    }
    return has_node;
}

static bool is_among(const Cause *cause, const Cause *others, size_t count)
{
    for (const Cause *other = others; other < others + count; other++)
        if (other->file == cause->file && other->line == cause->line &&
            !strcmp(other->kind, cause->kind) && !strcmp(other->detail, cause->detail))
            return true;
    return false;
}

/* A caller stays behind its fault. */
static double rank_of(const Cause *cause)
{
    return cause->class == CAUSE_CALLER ? WEIGHT_OF_A_FAULT - 0.01 : cause->weight;
}

static int cause_order(const void *a, const void *b)
{
    const Cause *first = a, *second = b;

    if (rank_of(first) != rank_of(second))
        return rank_of(first) < rank_of(second) ? 1 : -1;
    return first->line != second->line ? first->line - second->line
                                       : strcmp(first->kind, second->kind);
}

/* Two builds that differ name no line. A warning knows the variable's, and a sanitizer that of the
 * undefined behaviour. */
static void borrow_line(const Study *study, Cause *cause)
{
    FOR_EACH (other, &study->causes)
        if (!cause->line && other->line &&
            (cause->remedies & other->remedies & EDIT_INITIALISES ||
             (cause->class == CAUSE_OPTIMISATION &&
              (other->weight >= WEIGHT_OF_A_FAULT || other->remedies)))) {
            cause->file = other->file;
            cause->line = other->line;
        }
}

static void sift(Study *study)
{
    size_t kept = 0, warnings = 0;

    SORT(&study->causes, cause_order);
    FOR_EACH (cause, &study->causes) {
        if (is_among(cause, study->causes.items, kept) ||
            (cause->class == CAUSE_WARNING &&
             (is_beside_the_point(study, cause) || warnings++ >= MOST_WARNINGS)))
            continue;
        LineFacts *line = study_line(study, cause->file, cause->line);
        line->cause = MAX(line->cause, cause->weight);
        study->causes.items[kept++] = *cause;
    }
    study->causes.count = kept;
    FOR_EACH (cause, &study->causes)
        borrow_line(study, cause);
}

void examine_conclude(Study *study)
{
    drop_far_callers(study);
    output_causes_find(study);
    find_leak(study);
    sift(study);
}

bool examine_further(Study *study, Error *err)
{
    if (dialect_of(study->source->language) != DIALECT_CPP)
        return true;
    bool ran = build_causes_find(study, err);
    sift(study);
    return ran;
}
