#include "search/debug/priority.h"

/* In the units of an edit's cost. A line that only failing runs reach makes up for the step from a
 * usual edit to a rare one. A template's macros have served in many programs. */
enum {
    SUSPICION_WEIGHT = 4,
    CAUSE_WEIGHT = 4,
    REMEDY_WEIGHT = 3,
    NAMED_WEIGHT = 3,
    MACRO_COST = 3
};
/* More than lies between a usual edit and a plain one. */
#define SAFETY_WEIGHT 1.5
/* It settles a tie such as that of `0 <= a` and `-1 < a`. */
#define NUMBER_COST 0.1
/* Coverage says nothing of a line such as a global's, so it counts as fairly suspect. */
#define SUSPICION_WITHOUT_CODE 0.7

/* Whether the cause's line has the edit, or a name that it declares anew. */
static bool is_named(const SyntaxTree *tree, const Edit *edit, const Cause *cause)
{
    if (edit->file == cause->file && edit->line == cause->line)
        return true;
    FOR_EACH (node, &tree->nodes)
        if (node->file == cause->file && node->line == cause->line && node->declaration &&
            (node_holds(node->declaration, edit->node) ||
             node_holds(edit->node, node->declaration)))
            return true;
    return false;
}

bool edit_is_in_template(const Edit *edit)
{
    const SyntaxNode *use = edit->node;

    while (use->flags & IS_IN_DEFINITION)
        use = use->parent;
    return use != edit->node && !(use->kind == SYNTAX_EXPANSION && use->bytes.end == use->mark.end);
}

bool edit_is_remedy(const Study *study, const Edit *edit)
{
    FOR_EACH (cause, &study->causes)
        if (cause->remedies & edit->sort.traits)
            return true;
    return false;
}

double edit_priority(const Study *study, const SyntaxTree *tree, const Edit *edit)
{
    const LineFacts *line = study_line(study, edit->file, edit->line);
    double suspicion = line->has_code ? line_suspicion(study, line) : SUSPICION_WITHOUT_CODE;
    double priority = edit->sort.cost - SUSPICION_WEIGHT * suspicion - CAUSE_WEIGHT * line->cause +
                      (edit_is_in_template(edit) ? MACRO_COST : 0) +
                      (edit->node->kind == SYNTAX_NUMBER ? NUMBER_COST : 0) -
                      (edit->sort.traits & EDIT_PLAYS_SAFE ? SAFETY_WEIGHT : 0);

    FOR_EACH (cause, &study->causes)
        if (cause->remedies & edit->sort.traits)
            return priority - REMEDY_WEIGHT - (is_named(tree, edit, cause) ? NAMED_WEIGHT : 0);
    return priority;
}
