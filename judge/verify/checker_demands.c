/* The reader of formulas knows the telling words of several languages, but looks only at the Input.
 * So it is given a page whose Input goes on with the sentences about the output. */
#include "verify/checker_demands.h"

#include "base/paths.h"
#include "statement/grammar/sentence.h"
#include "statement/reading/file.h"
#include "statement/reading/formulas.h"

/* All patterns are for a sentence in lower case. */
#define WORD(words) "(^|[^a-z])(" words ")([^a-z]|$)"
/* The story also describes the input, so only such sentences of it count, and lists below them. */
#define ASKS                                                                                    \
    WORD("must|should|shall|such that|so that|construct|your task|doit|doivent|tel(le)?s? que|" \
         "måste|ska|så att|moet|moeten|zodat|muss|müssen|sodass|debe|deben")
#define WAIVES                                                                                 \
    "necessar|need not|n.t (need|have to)|not (need|have to|required)|nécessairement|"        \
    "forcément|nödvändigtvis|behöver inte|inte behöver|hoeft niet|hoeven niet|unbedingt|" \
    "(is|are) (allowed|permitted)|(may|can) (be (equal|the "                                   \
    "same|repeated)|contain|have|repeat|coincide)"
#define CHOICE                                                                                \
    WORD(                                                                                     \
        "any|multiple|several|many|arbitrary|one of|some|importe|plusieurs|quelconque|flera|" \
        "valfri|valfritt|helst|någon|flere|meerdere|willekeurige?|mehrere|beliebige?|cualquiera?")
#define SLACK                                                   \
    "within|error|differ|approx|toleran|at most|at least|more " \
    "than|exceed|score|points|poäng|erreur"
#define OPTIMUM                                                                               \
    "minim|maxim|smallest|largest|fewest|shortest|longest|minsta|största|kortaste|längsta|" \
    "kleinste"
#define DIFFERENT "(distinct|different|unique)"
#define ABOUT_OTHERS                                                                           \
    "sum|somme|differences|product|adjacent|neighbo|consecutive|number of " DIFFERENT "|from|" \
    "answer|solution|at least|at most"

/* A sentence demands a rule if it has the reader's property or the words, and not the veto. */
static const struct {
    const char *property, *words, *veto;
} TELLING[LIST_RULE_COUNT] = {
    [LIST_FROM_LINE] = {NULL, "(from|among|one of) the (given|input|list|set)|subset of|belong to",
                        "ind(ex|ices)|position|" WORD("not")},
    [LIST_REARRANGED] = {NULL,
                         "rearrang|reorder|permutation of the|in "
                         "(sorted|increasing|ascending|non.?decreasing) order|" WORD("sort|sorted"),
                         "change|replace|modif|ind(ex|ices)|any (array|sequence)"},
    [LIST_PATH] = {NULL, WORD("path|route|walk|cycle|tour|chemin|vägen|rutten|pad|weg"),
                   "any order"},
    [LIST_INPUT_PAIRS] = {NULL,
                          "(edges?|roads?|pairs?) (of|from|in) the (input|original|given)|spanning "
                          "tree|existing (edge|road)",
                          WORD("not|new|add")},
    [LIST_DISTINCT] = {"distinct",
                       DIFFERENT " (positive )?(integers|numbers|indices|values)|"
                                 "(print|output|as) a permutation|(exactly|at most) once",
                       ABOUT_OTHERS "|edge|road"},
    [LIST_SORTED] = {"nondecreasing", "in (increasing|ascending|non.?decreasing) order",
                     " by | of |such that|any order|subsequence"},
    [LIST_TOTAL] = {NULL, "sum.* (equals?|is exactly)|(adds?|sums?) up to",
                    "at most|at least|less|greater|modul|divisib|" WORD("not|no")},
    [LIST_NO_LOOP] = {NULL,
                      "two " DIFFERENT "|(no|not|without) .*(self.?loops|to itself)|simple graph",
                      "answer|solution|pairs|edges (share|have)"},
    [LIST_DISTINCT_ROWS] = {NULL,
                            DIFFERENT " (pairs|edges)|(pairs|edges) (must|should) be " DIFFERENT,
                            ABOUT_OTHERS},
    [LIST_DISTINCT_EDGES] =
        {NULL, "(no|not|without) .*(multiple|parallel) edges|simple (undirected )graph",
         WORD("directed")},
    [LIST_DISTINCT_SUMS] = {NULL, "sums .*(are|be) (all |pairwise )?" DIFFERENT, WORD("not")},
    [LIST_CONNECTED] = {"connected",
                        "(get|travel|reach).* any .* (any|every) other|(be|form|is) a tree",
                        "connected (by|to|with|comp)|pair|" WORD("not|two")},
};

static bool says(const char *sentence, const char *pattern)
{
    AUTO(Text) lower = text_copy(sentence);

    text_to_lower_case(lower);
    return pattern && text_matches(lower, pattern);
}

static Page as_input(const Blocks *first, const Blocks *second, Arena *arena)
{
    const Blocks *both[] = {first, second};
    Page page = {0};

    for (size_t i = 0; i < COUNT(both); i++)
        FOR_EACH (block, both[i])
            if (block->kind != BLOCK_HEADING)
                PUSH(&page.sections[SECTION_INPUT], *block);
    arena_keep(arena, page.sections[SECTION_INPUT].items);
    return page;
}

static const char *property_of(const Formulas *formulas, const char *sentence)
{
    FOR_EACH (hint, &formulas->hints)
        if (hint->property && !strcmp(hint->sentence, sentence))
            return hint->property;
    return "";
}

static void read_words(const Page *page, const WitnessSet *witnesses, Demands *demands,
                       Arena *arena)
{
    const Page both =
        as_input(&page->sections[SECTION_STORY], &page->sections[SECTION_OUTPUT], arena);
    const Formulas formulas = formulas_read(&both, arena);
    const Sentences sentences = sentences_of(page, arena);
    const char *joins_two = NULL;
    bool list_is_asked = false;
    ListRules waived = 0;

    FOR_EACH (sentence, &sentences) {
        const char *text = sentence->quote, *property = property_of(&formulas, text);
        const bool is_output = sentence->section == SECTION_OUTPUT;
        const bool is_item = sentence->block->kind == BLOCK_ITEM, waives = says(text, WAIVES);
        if (!is_output && sentence->section != SECTION_STORY)
            continue;
        list_is_asked = is_item ? list_is_asked : says(text, ASKS);
        const bool asks = is_output || list_is_asked || says(text, ASKS);
        demands->allows_choice |= is_output ? says(text, CHOICE) : says(text, "(print|output) any");
        demands->allows_slack |=
            waives || ((is_output || says(text, OPTIMUM)) && says(text, SLACK));
        if (is_output && says(text, OPTIMUM))
            demands->optimum = text;
        if (is_output && !waives && says(text, "consist|(characters|letters) ") &&
            !says(text, "printable|ascii|@|any (char|symb)"))
            demands->alphabet = text;
        if (is_output && !waives && says(text, "(of length|exactly|string of|line with) [a-z] ") &&
            !says(text, "at most|at least|up to"))
            demands->length = text;
        if (says(text, "(connects|joins) two "))
            joins_two = text;
        if (waives && says(text, DIFFERENT "|equal|same|repeat|loop|multiple|coincide|olika"))
            waived |= ~LIST_BIT(LIST_CONNECTED);
        if (waives && says(text, "connected"))
            waived |= LIST_BIT(LIST_CONNECTED);
        for (ListRule rule = 0; rule < LIST_RULE_COUNT && asks && !waives; rule++)
            if (((TELLING[rule].property && !strcmp(property, TELLING[rule].property)) ||
                 says(text, TELLING[rule].words)) &&
                !says(text, TELLING[rule].veto) && (is_output || rule != LIST_SORTED))
                demands->rules[rule] = text;
    }
    /* Only then are the edges that it speaks of the output's. */
    if (demands->rules[LIST_CONNECTED] && witnesses->rules & LIST_BIT(LIST_CONNECTED) &&
        !demands->rules[LIST_NO_LOOP])
        demands->rules[LIST_NO_LOOP] = joins_two;
    for (ListRule rule = 0; rule < LIST_RULE_COUNT; rule++)
        demands->rules[rule] = waived & LIST_BIT(rule) ? NULL : demands->rules[rule];
}

static bool is_marker(const char *text, size_t name)
{
    AUTO(Text) marker = formula_marker(name);

    return !strcmp(text, marker);
}

/* The sentence that gives the name that end of the range; or NULL. */
static const char *find_bound(const Formulas *formulas, const WitnessSet *witnesses, size_t name,
                              ListRule end)
{
    FOR_EACH (rule, &formulas->rules) {
        if (!rule->sign)
            continue;
        if (end == LIST_NOT_BELOW
                ? is_marker(rule->right, name) && !strcmp(rule->sign, "<=") &&
                      !strcmp(rule->left, witnesses->base ? "1" : "0")
                : is_marker(rule->left, name) && is_marker(rule->right, witnesses->size_place) &&
                      !strcmp(rule->sign, witnesses->base ? "<=" : "<"))
            return rule->sentence;
    }
    return NULL;
}

/* The last names that the Output introduces are taken for those of a row. */
static void read_formulas(const Page *page, const WitnessSet *witnesses, Demands *demands,
                          Arena *arena)
{
    const Blocks *input = &page->sections[SECTION_INPUT];
    const Page alone = as_input(input, &(Blocks){0}, arena);
    const Page both = as_input(input, &page->sections[SECTION_OUTPUT], arena);
    const Formulas formulas = formulas_read(&both, arena);
    const size_t end = formulas.names.count, first = end - witnesses->width;

    if (!witnesses->width ||
        end < formulas_read(&alone, arena).names.count + witnesses->width + witnesses->is_counted ||
        (witnesses->width == 1 && !formulas.names.items[first].is_array))
        return;
    for (ListRule rule = LIST_NOT_ABOVE; rule <= LIST_NOT_BELOW; rule++)
        for (size_t name = first; name < end; name++)
            if (!(demands->rules[rule] = find_bound(&formulas, witnesses, name, rule)))
                break;
    FOR_EACH (rule, &formulas.rules)
        if (rule->sign && witnesses->width == 2 &&
            (!strcmp(rule->sign, "!=") || !strcmp(rule->sign, "<")) &&
            is_marker(rule->left, first) && is_marker(rule->right, first + 1))
            demands->rules[LIST_NO_LOOP] = rule->sentence;
}

Demands demands_read(const Roles *roles, const WitnessSet *witnesses, Arena *arena)
{
    const char *name = roles->problem->statement;
    AUTO(Text) path = name ? path_join(roles->host->config->folder, name) : NULL;
    StatementFile file = {0};
    Demands demands = {0};
    Error told_elsewhere;
    Page page;

    if (!path || !statement_file_load(path, arena, &file, &told_elsewhere) ||
        file.bytes.length >= STATEMENT_TOO_MANY_BYTES ||
        !page_read_any_language(name, file.bytes, arena, &page, &told_elsewhere))
        return demands;
    demands.has_output_section = page.sections[SECTION_OUTPUT].count;
    read_words(&page, witnesses, &demands, arena);
    read_formulas(&page, witnesses, &demands, arena);
    return demands;
}
