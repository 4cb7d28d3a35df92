#include "search/audit/bounds_promises.h"

#include "description/infer/infer.h"
#include "description/parse.h"
#include "statement/reading/file.h"
#include "workspace/cases/names.h"

enum { MOST_PROMISES = 200, MOST_SAMPLES = 8, ALWAYS_CHECKED_BYTES = 64 * KIB };

typedef struct {
    Promises *promises;
    const Problem *problem;
    Arena *arena;
    Formulas formulas;
    Statement statement; /* As far as the reader of English has got. */
    bool has_own_layout; /* The layout is that reader's. */
    Instances examples;
    const Group *groups[MOST_GROUPS]; /* For each row of the subtasks, or NULL. */
    Buf context;                      /* The layout's text, and the bounds of every input. */
} Reader;

static void add_unread(Promises *promises, const char *quote)
{
    if (!strings_contain(&promises->unread, quote))
        ARENA_PUSH(&promises->arena, &promises->unread, (char *)quote);
}

static Str without_comment(Str line)
{
    const char *comment = memmem(line.data, line.length, "  # ", strlen("  # "));

    return str_trim(comment ? (Str){line.data, (size_t)(comment - line.data)} : line);
}

/* Takes a description's layout, and its rules as guesses, if it reads all the examples. */
static bool take_layout(Reader *reader, const char *description)
{
    Promises *promises = reader->promises;
    const char *where = description ? strstr(description, "\nwhere\n") : NULL;
    PromiseList guesses = {0};
    Buf text = {0};
    Error why;

    if (!where)
        return false;
    where += strlen("\nwhere\n");
    buf_append(&text, (Str){description, (size_t)(where - description)});
    for (Str rest = str(where), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) rule = str_copy(without_comment(line));
        if (declares_kind(rule))
            buf_printf(&text, "%s\n", rule);
        else if (*rule)
            promises_of_line(str(rule), (Promise){.kind = PROMISE_GUESS}, &guesses, reader->arena);
    }
    promises->layout_text = arena_keep(reader->arena, buf_take(&text));
    promises->guesses = guesses;
    instances_free(&reader->examples);
    if (!description_parse_draft((DescriptionText){promises->layout_text, "", {1, 1}},
                                 reader->arena, &promises->layout, &why) ||
        promises->layout->multiset_count)
        return false;
    FOR_EACH (example, &promises->stored.examples) {
        PUSH(&reader->examples, instance_new(promises->layout));
        if (!layout_read(&reader->examples.items[reader->examples.count - 1],
                         buf_view(&example->text)))
            return false;
    }
    return true;
}

static bool find_layout(Reader *reader, StatementFile *file, Error *why)
{
    const Statement *statement = &reader->statement;
    AUTO(Buf) inferred = {0};
    Error refusal;

    FOR_EACH (example, &reader->promises->stored.examples)
        if (case_is_sample(example->name) && file->more_samples.count < MOST_SAMPLES)
            ARENA_PUSH(reader->arena, &file->more_samples,
                       (StatementSample){.input = buf_text(&example->text)});
    reader->has_own_layout = statement_read(file, reader->arena, &reader->statement, &refusal)
                                 ? take_layout(reader, statement->description)
                                 : statement->lacks_rules && take_layout(reader, statement->draft);
    return reader->has_own_layout ||
           (description_infer(&reader->promises->stored.examples, INFER_ROUNDED, &inferred,
                              &refusal) &&
            take_layout(reader, buf_text(&inferred))) ||
           error_usage(why, "no layout was found that fits the stored inputs");
}

/* The number that a name such as group3 ends in, or 0. */
static size_t number_of(const Group *group)
{
    const char *end = group->name + strlen(group->name);

    while (end > group->name && is_digit(end[-1]))
        end--;
    return strtoul(end, NULL, 10);
}

/* Every group with points must find a row with just those: by the number in its name, or else by
 * its place, if there are as many of both. */
static bool match_groups(Reader *reader, bool goes_by_names)
{
    const Formulas *formulas = &reader->formulas;
    size_t rows = MIN(formulas->row_points.count, MOST_GROUPS), count = 0;
    const Group *groups[MOST_GROUPS] = {0};

    FOR_EACH (group, &reader->problem->groups) {
        if (group->points <= 0)
            continue;
        size_t row = goes_by_names ? number_of(group) - 1 : count;
        if (row >= rows || groups[row] || formulas->row_points.items[row] != group->points)
            return false;
        groups[row] = group;
        count++;
    }
    if (!goes_by_names && count != rows)
        return false;
    memcpy(reader->groups, groups, sizeof groups);
    return true;
}

static bool says_the_same(const Promise *a, const Promise *b)
{
    return a->test && b->test ? expressions_equal(a->test, b->test)
                              : !a->sign && !b->sign && !strcmp(a->left, b->left);
}

static bool is_bound_of_all(const Promise *promise)
{
    return !promise->group && promise->test && promise->test->op <= OP_AT_MOST;
}

static bool add_promise(Reader *reader, Promise promise)
{
    Promises *promises = reader->promises;
    /* A graph's vertices are those that its bounds allow. */
    const char *context = promise.sign ? promises->layout_text : buf_text(&reader->context);

    if (promises->list.count == MOST_PROMISES ||
        !promise_settle(&promise, promises->layout, context, reader->arena))
        return false;
    FOR_EACH (known, &promises->list)
        if ((!known->group || known->group == promise.group) && says_the_same(known, &promise))
            return true;
    ARENA_PUSH(reader->arena, &promises->list, promise);
    if (is_bound_of_all(&promise))
        buf_printf(&reader->context, "%s %s %s\n", promise.left, promise.sign, promise.right);
    return true;
}

static void add_formulas(Reader *reader)
{
    Promises *promises = reader->promises;
    const Formulas *formulas = &reader->formulas;
    const Description *layout = promises->layout;
    NameBinding binding =
        names_bind(formulas, layout, reader->has_own_layout, &reader->examples, reader->arena);

    promises->is_wholly_named = binding.is_whole;
    FOR_EACH (rule, &formulas->rules) {
        Promise promise = {PROMISE_FORMULA,
                           names_translate(rule->left, formulas, &binding, layout, reader->arena),
                           rule->sign,
                           names_translate(rule->sign ? rule->right : "", formulas, &binding,
                                           layout, reader->arena),
                           rule->quote,
                           rule->sentence,
                           rule->is_plain,
                           rule->part,
                           .group = rule->row != NONE && rule->row < MOST_GROUPS
                                        ? reader->groups[rule->row]
                                        : NULL};
        if (!promise.left || !promise.right || (rule->row != NONE && !promise.group) ||
            !add_promise(reader, promise))
            add_unread(promises, rule->quote);
    }
    FOR_EACH (quote, &formulas->unread)
        add_unread(promises, *quote);
}

/* "In increasing order" often allows equal neighbours. */
static void allow_ties(Promise *promise, Arena *arena)
{
    if (strstr(promise->sentence, "strict") || strpbrk(promise->quote, "<>"))
        return;
    Str rest = str(promise->left);
    if (str_take_prefix(&rest, "increasing("))
        promise->left = arena_keep(arena, text_format("nondecreasing(%s", rest.data));
    else if (str_take_prefix(&rest, "decreasing("))
        promise->left = arena_keep(arena, text_format("nonincreasing(%s", rest.data));
    promise->has_rivals &= rest.length == strlen(promise->left);
}

static bool is_read_as(const Promises *promises, PromiseKind kind, const char *formula)
{
    FOR_EACH (promise, &promises->list)
        if (promise->kind == kind && !strcmp(promise->quote, formula))
            return true;
    return false;
}

static void add_prose(Reader *reader)
{
    PromiseList said = {0};

    FOR_EACH (sure, &reader->statement.sure)
        for (Str rest = str(sure->rules), line; str_split(&rest, '\n', &line);)
            promises_of_line(str_trim(line),
                             (Promise){PROMISE_PROSE, .quote = sure->passage,
                                       .sentence = sure->sentence, .has_rivals = sure->has_rivals},
                             &said, reader->arena);
    FOR_EACH (promise, &said) {
        if (promise->sign && is_read_as(reader->promises, PROMISE_FORMULA, promise->quote) &&
            !strings_contain(&reader->promises->unread, promise->quote))
            continue;
        allow_ties(promise, reader->arena);
        if (!add_promise(reader, *promise) && promise->sign)
            add_unread(reader->promises, promise->quote);
    }
}

/* The sentence that quotes the letter, or the range of letters that has it; or NULL. */
static const char *sentence_quoting(const Formulas *formulas, char letter)
{
    const char *range = letter >= 'a' && letter <= 'z'   ? "a-z"
                        : letter >= 'A' && letter <= 'Z' ? "A-Z"
                                                         : "";

    FOR_EACH (literal, &formulas->literals) {
        const FormulaLiteral *next =
            literal + 1 < formulas->literals.items + formulas->literals.count ? literal + 1
                                                                              : literal;
        AUTO(Text) ends = text_format("%s-%s", literal->text, next->text);
        if ((literal->text[0] == letter && !literal->text[1]) || !strcmp(literal->text, range) ||
            !strcmp(ends, range))
            return literal->sentence;
    }
    return NULL;
}

/* A string's letters are promised if one sentence quotes all that the examples have. It may allow a
 * few more, so only the strangest letter is tried. */
static void add_alphabets(Reader *reader)
{
    const Description *layout = reader->promises->layout;

    for (const Variable *string = layout->variables;
         string < layout->variables + layout->variable_count; string++) {
        if (string->kind != VARIABLE_LETTER || !string->members.count ||
            sentence_quoting(&reader->formulas, STRANGEST_LETTER))
            continue;
        const char *sentence = sentence_quoting(&reader->formulas, (char)string->members.items[0]);
        FOR_EACH (letter, &string->members)
            if (sentence_quoting(&reader->formulas, (char)*letter) != sentence)
                sentence = NULL;
        if (sentence)
            add_promise(reader,
                        (Promise){PROMISE_HINT,
                                  arena_keep(reader->arena,
                                             text_format("%s in %s", string->name, string->set)),
                                  .quote = sentence, .sentence = sentence, .has_rivals = true});
    }
}

static bool is_repeated_number(const Description *layout, int index)
{
    return index < layout->variable_count && layout->variables[index].kind == VARIABLE_NUMBER &&
           layout->variables[index].scope != ROOT;
}

/* Whether its sentence has given a rule besides the bounds in its brackets. A tree may also have
 * been promised in other words. */
static bool is_answered(const Promises *promises, const FormulaHint *hint)
{
    FOR_EACH (promise, &promises->list)
        if ((!promise->is_plain && !strcmp(promise->sentence, hint->sentence)) ||
            (hint->property && strcmp(hint->property, "distinct") != 0 &&
             text_starts_with(promise->left, hint->property) && !promise->sign))
            return true;
    return false;
}

/* A hint may be about any array, or any two that stand side by side. */
static void add_candidates(Reader *reader, const FormulaHint *hint)
{
    const Description *layout = reader->promises->layout;
    bool is_distinct = !strcmp(hint->property, "distinct");
    bool is_order = !strcmp(hint->property, "nondecreasing");
    Promise promise = {PROMISE_HINT, .quote = hint->sentence, .sentence = hint->sentence,
                       .is_guaranteed = hint->is_guarantee};

    for (int i = 0; i < layout->variable_count; i++) {
        const Variable *variable = &layout->variables[i];
        if (!is_repeated_number(layout, i))
            continue;
        promise.left =
            arena_keep(reader->arena, text_format("%s(%s)", hint->property, variable->name));
        if (is_distinct || is_order)
            add_promise(reader, promise);
        if (is_order || !is_repeated_number(layout, i + 1) || variable[1].scope != variable->scope)
            continue;
        promise.left = arena_keep(reader->arena, text_format("%s(%s, %s)", hint->property,
                                                             variable->name, variable[1].name));
        add_promise(reader, promise);
    }
}

/* How many pairs of rows would be equal if the values were drawn from the ranges that they span;
 * for any other property, how many rows there are to keep it. */
static double chances_to_break(const Promise *promise, const Instance *instance)
{
    const Property *property = promise->description->properties.items;
    double chances = 0;

    if (!promise->description->properties.count)
        return 0;
    for (int outer = 0; outer < instance_count(instance, property->outer); outer++) {
        Span span = instance_within(instance, property->scope, property->outer, outer);
        double rows = span.end - span.first, pairs = rows * (rows - 1) / 2;
        for (int i = 0; i < property->operand_count && rows; i++) {
            int variable = expression_variable(property->operands[i]);
            int64_t least = INT64_MAX, most = INT64_MIN;
            for (int row = span.first; row < span.end && variable != NONE; row++) {
                least = MIN(least, instance->columns[variable].items[row]);
                most = MAX(most, instance->columns[variable].items[row]);
            }
            pairs /= variable == NONE ? rows : (double)most - (double)least + 1;
        }
        chances += property->kind == PROPERTY_DISTINCT ? pairs : MAX(rows - 2, 0) / 2;
    }
    return chances;
}

/* `known` has how the input stands to each promise, or NONE. */
static void tally(PromiseList *list, const StoredCase *item, const Instance *instance, int *known)
{
    FOR_EACH (promise, list) {
        int *keeping = &known[promise - list->items];
        bool is_settled = promise->breaker && !promise->is_plain;
        if (is_settled || (promise->group && (case_is_sample(item->name) ||
                                              !name_matches(&promise->group->cases, item->name))))
            continue;
        if (*keeping == NONE && promise->kind != PROMISE_GUESS)
            promise->chances += chances_to_break(promise, instance);
        if (*keeping == NONE)
            *keeping = (int)promise_check(promise, instance);
        promise->breakers += *keeping == PROMISE_BROKEN;
        if (*keeping == PROMISE_BROKEN && !promise->breaker && !case_is_sample(item->name))
            promise->breaker = item;
        promise->keepers += *keeping != PROMISE_BROKEN;
        if (*keeping == PROMISE_TIGHT && !promise->tight)
            promise->tight = item;
    }
}

static bool check_stored(Promises *promises, Budget budget, Error *err)
{
    AUTO(Blob) input = {0};
    AUTO(Blob) previous = {0};
    AUTO(Instance) instance = instance_new(promises->layout);
    size_t count = promises->list.count + promises->guesses.count;
    int *known = arena_allocate(&promises->arena, count + 1, sizeof *known);
    bool follows = false;

    FOR_EACH (sized, &promises->stored.cases) {
        if (sized->size > ALWAYS_CHECKED_BYTES && budget_is_spent(budget))
            break;
        blob_swap(&input, &previous);
        if (!stored_input_load(&promises->stored, sized->item, &input, err))
            return false;
        if (input.size != previous.size || !str_equal(blob_view(&input), blob_view(&previous))) {
            instance_free(&instance);
            instance = instance_new(promises->layout);
            follows = layout_read(&instance, blob_view(&input));
            for (size_t i = 0; i < count; i++)
                known[i] = NONE;
        }
        promises->cases_unread += !follows;
        promises->cases_checked += follows;
        if (follows)
            tally(&promises->list, sized->item, &instance, known);
        if (follows && sized->size <= ALWAYS_CHECKED_BYTES)
            tally(&promises->guesses, sized->item, &instance, known + promises->list.count);
    }
    return true;
}

static bool is_weaker(const Promise *promise, const Promise *rival)
{
    return rival->variables != promise->variables && !(rival->variables & ~promise->variables);
}

/* Of a hint's candidates, the stored cases must leave just one, and not by chance. That single
 * values are distinct says more than that pairs are. A guarantee that nothing else could be about
 * needs less. */
static bool is_singled_out(const Promises *promises, const Promise *promise)
{
    bool is_telling = promise->chances >= TELLING_CHANCES;

    if (declares_kind(promise->left))
        return !promise->breakers;
    if (promise->breakers || (!is_telling && (promise->chances < 1 || !promise->is_guaranteed)))
        return false;
    FOR_EACH (rival, &promises->list)
        if (rival != promise && rival->kind == PROMISE_HINT && !rival->breakers &&
            rival->sentence == promise->sentence &&
            (!is_telling || (rival->chances >= TELLING_CHANCES && !is_weaker(rival, promise))))
            return false;
    return true;
}

/* A story may well have a tree in it, and "une unique ligne" is one line. */
static bool is_worth_listing(const Promises *promises, const FormulaHint *hint)
{
    return hint->is_guarantee ||
           (!strcmp(hint->property, "distinct") && promises->layout->scope_count > 1);
}

static void keep_what_holds(Reader *reader)
{
    Promises *promises = reader->promises;
    PromiseList list = {0}, guesses = {0};

    FOR_EACH (promise, &promises->list)
        if (promise->kind != PROMISE_HINT || is_singled_out(promises, promise))
            ARENA_PUSH(reader->arena, &list, *promise);
    FOR_EACH (guess, &promises->guesses)
        if (!guess->breakers)
            ARENA_PUSH(reader->arena, &guesses, *guess);
    promises->list = list;
    promises->guesses = guesses;
    FOR_EACH (hint, &reader->formulas.hints)
        if (is_worth_listing(promises, hint) && !is_answered(promises, hint))
            add_unread(promises, hint->sentence);
    size_t kept = 0;
    FOR_EACH (quote, &promises->unread)
        if (!is_read_as(promises, PROMISE_PROSE, *quote))
            promises->unread.items[kept++] = *quote;
    promises->unread.count = kept;
}

static void add_guess(Reader *reader, char *rule)
{
    promises_of_line(str(arena_keep(reader->arena, rule)), (Promise){.kind = PROMISE_GUESS},
                     &reader->promises->guesses, reader->arena);
}

/* Validators often check more than was read. An input that keeps all that the stored ones keep is
 * the likeliest to pass. */
static void add_cautious_guesses(Reader *reader)
{
    const Description *layout = reader->promises->layout;
    Mask ordered = 0; /* Further rules would only slow the generator down. */

    FOR_EACH (promise, &reader->promises->list)
        if (!promise->group && promise->test && promise->test->is_positional)
            ordered |= promise->variables;
    for (int i = 0; i < layout->variable_count && reader->promises->guesses.count < MOST_PROMISES;
         i++) {
        const Variable *variable = &layout->variables[i];
        if (!is_repeated_number(layout, i) || (ordered >> i & 1))
            continue;
        add_guess(reader, text_format("distinct(%s)", variable->name));
        if (is_repeated_number(layout, i + 1) && variable[1].scope == variable->scope) {
            add_guess(reader, text_format("distinct(%s, %s)", variable->name, variable[1].name));
            add_guess(reader, text_format("simple(%s, %s)", variable->name, variable[1].name));
            add_guess(reader, text_format("connected(%s, %s)", variable->name, variable[1].name));
        }
        for (const Variable *later = variable + 1;
             later < layout->variables + layout->variable_count; later++)
            if (later->kind == VARIABLE_NUMBER && later->scope == ROOT)
                add_guess(reader, text_format("%s <= %s", variable->name, later->name));
    }
}

static void settle_guesses(Reader *reader)
{
    Promises *promises = reader->promises;
    AUTO(Buf) context = {0};
    size_t kept = 0;
    Mask bounded = 0;

    FOR_EACH (promise, &promises->list)
        bounded |= is_bound_of_all(promise) ? promise->variables : 0;
    buf_set(&context, buf_view(&reader->context));
    FOR_EACH (guess, &promises->guesses) {
        if (!promise_settle(guess, promises->layout,
                            guess->sign ? promises->layout_text : buf_text(&context),
                            reader->arena))
            continue;
        if (!reader->has_own_layout && is_bound_of_all(guess) && !(guess->variables & bounded))
            buf_printf(&context, "%s %s %s\n", guess->left, guess->sign, guess->right);
        promises->guesses.items[kept++] = *guess;
    }
    promises->guesses.count = kept;
}

static void put_constant(const char *name, const char *variant, const Node *value, Text *text)
{
    AUTO(Text) command = text_format("\\constant{%s%s%s}", name, *variant ? "." : "", variant);
    AUTO(Text) before = value && value->kind == NODE_TEXT ? *text : NULL;

    if (before)
        *text = text_replace(before, command, value->text);
}

/* An imported statement in LaTeX keeps its \constant{NAME} and \constant{NAME.VARIANT}. */
static void put_constants(const Problem *problem, StatementFile *file, Arena *arena)
{
    const Node *constants =
        problem->package.about ? node_get(problem->package.about, "constants") : NULL;

    if (!constants || !str_contains(file->bytes, "\\constant{"))
        return;
    Text text = str_copy(file->bytes);
    for (size_t i = 0; i < constants->keys.count; i++) {
        const char *name = constants->keys.items[i]->text;
        const Node *value = constants->values.items[i];
        put_constant(name, "", value->kind == NODE_MAP ? node_get(value, "value") : value, &text);
        for (size_t j = 0; j < value->keys.count; j++)
            put_constant(name, value->keys.items[j]->text, value->values.items[j], &text);
    }
    file->bytes = str(arena_keep(arena, text));
}

static bool read_all(Reader *reader, Roles *roles, Budget budget, Error *why)
{
    Promises *promises = reader->promises;
    const Problem *problem = roles->problem;
    StatementFile file = {0};
    Page page;

    if (!problem->statement)
        return error_usage(why, "%s has no `statement`", problem->name);
    AUTO(Text) path = path_join(roles->host->config->folder, problem->statement);
    if (!statement_file_load(path, reader->arena, &file, why))
        return false;
    file.name = problem->statement;
    put_constants(problem, &file, reader->arena);
    if (file.bytes.length >= STATEMENT_TOO_MANY_BYTES)
        return error_usage(why, "%s: a statement must be smaller than 1 MiB", file.name);
    if (!page_read_any_language(file.name, file.bytes, reader->arena, &page, why))
        return false;
    if (page.is_interactive || problem_has(problem, ROLE_INTERACTOR))
        return error_usage(
            why, "the problem is interactive, so its statement is not about the stored inputs");
    if (!stored_inputs_open(&promises->stored, roles, why) || !find_layout(reader, &file, why))
        return false;
    buf_set(&reader->context, str(promises->layout_text));
    reader->formulas = formulas_read(&page, reader->arena);
    if (!match_groups(reader, true))
        match_groups(reader, false);
    add_formulas(reader);
    if (reader->has_own_layout)
        add_prose(reader);
    else
        add_alphabets(reader);
    FOR_EACH (hint, &reader->formulas.hints)
        if (hint->property && !is_answered(promises, hint))
            add_candidates(reader, hint);
    add_cautious_guesses(reader);
    settle_guesses(reader);
    if (!check_stored(promises, budget, why))
        return false;
    keep_what_holds(reader);
    return promises->list.count || promises->unread.count ||
           error_usage(why, "%s: no bound was found in it", file.name);
}

bool promises_read(Promises *promises, Roles *roles, Budget budget, Error *why)
{
    Reader reader = {promises, roles->problem, .arena = &promises->arena};
    bool ok = read_all(&reader, roles, budget, why);

    instances_free(&reader.examples);
    buf_free(&reader.context);
    promises->list.count = ok ? promises->list.count : 0;
    return ok;
}

const Promise *promises_broken_by(const Promises *promises, Str input)
{
    if (!promises->list.count)
        return NULL;
    AUTO(Instance) instance = instance_new(promises->layout);
    if (!layout_read(&instance, input))
        return NULL;
    FOR_EACH (promise, &promises->list)
        if (!promise->group && !promise->breakers &&
            promise_check(promise, &instance) == PROMISE_BROKEN)
            return promise;
    return NULL;
}

void promises_free(Promises *promises)
{
    stored_inputs_close(&promises->stored);
    arena_free(&promises->arena);
    *promises = (Promises){0};
}
