#include "statement/reading/formulas.h"

#include "description/model.h"
#include "statement/reading/formula_names.h"

#include <strings.h>

enum { MOST_SENTENCES = 400, MOST_MEMBERS = 12, LONGEST_SENTENCE = 400 };

/* The few words that matter here, in English, French, the Scandinavian languages, Dutch, German and
 * Spanish. */
static const char AND[] = "and et och og en und y";
static const char OR[] = "or either ou soit eller antingen enten of oder entweder o";
static const char FOR[] = "for pour voor para";
static const char BETWEEN[] = "between entre mellan mellem mellom tussen zwischen";
static const char CONDITIONS[] =
    "if when unless otherwise example subtask subtasks points si sinon "
    "lorsque exemple om annars exempel hvis als indien wenn falls %";
static const char PAIRS[] = "pair pairs any every paire paires tout tous par varje paar elke jedes";
static const char NEGATIONS[] = "not pas inte ikke niet nicht may can peut peuvent kan kunnen kann";

/* By the starts of words. The first row that fits counts. */
static const struct {
    const char *starts, *property;
} HINTS[] = {
    {"distinct unique unika unik olika uniek verschillend verschieden eindeutig", "distinct"},
    {"tree arbre träd boom baum árbol", "tree"},
    {"connected connexe sammanhängande samenhangend zusammenhängend", "connected"},
    {"sorted trié croissant sorterad stigande gesorteerd oplopend sortiert aufsteigend",
     "nondecreasing"},
};
/* "The answer is unique" says nothing about the values. */
static const char ANSWERS[] =
    "answer solution réponse svar lösning antwoord oplossing lösung antwort";
/* As in "no two are at the same place". */
static const char NO_TWO_ALIKE[] =
    "(([Nn]o|never|[Ii]nga|aldrig|jamais|[Gg]een|[Kk]eine) (two|två|deux|twee|zwei) |"
    "([Tt]wo|[Tt]vå|[Dd]eux|[Tt]wee|[Zz]wei) .*(never|aldrig|jamais|nooit|nie) )"
    ".*(same|samma|même|zelfde|selbe|gleiche)";
static const char GUARANTEES[] = "guarantee garant gegarandeerd";

char *formula_marker(size_t name)
{
    return text_format("@%zu@", name);
}

static bool has_word(const Words *words, const char *among)
{
    FOR_EACH (word, words)
        if (!word->is_in_formula && word_is_among(word, among))
            return true;
    return false;
}

/* The subscripts of the arrays in a comparison, which must all mean one position, or two that are
 * neighbours. */
typedef struct {
    char letter;
    int least, most;
    bool is_foreign, has_index, has_name;
} Positions;

static int shift_of(const Word *word)
{
    return text_ends_with(word->subscript, "+1") - text_ends_with(word->subscript, "-1");
}

static void note_positions(const FormulaReader *reader, WordRun side, Positions *positions)
{
    for (const Word *word = side.first; word < side.end; word++) {
        if (!is_formula_name(word))
            continue;
        int name = names_look_up(reader, word);
        bool is_index = name == NONE && strings_contain(&reader->indexes, word->text);
        positions->has_index |= is_index;
        positions->has_name |= names_name_of(reader, word).is_array;
        positions->is_foreign |= name == NONE;
        if (name == NONE || !reader->formulas->names.items[name].is_array)
            continue;
        positions->is_foreign |=
            !text_matches(word->subscript, "^([ijk]([-+]1)?|[a-z],[a-z]|ij)$") ||
            (positions->letter && positions->letter != *word->subscript);
        positions->letter = *word->subscript;
        positions->least = MIN(positions->least, shift_of(word));
        positions->most = MAX(positions->most, shift_of(word));
    }
}

static const char *quote_of(FormulaReader *reader, WordRun run)
{
    return words_quote(run.first, (size_t)(run.end - run.first), reader->arena);
}

static const char *marker_of(FormulaReader *reader, int name)
{
    return arena_keep(reader->arena, formula_marker((size_t)name));
}

static const char *write_side(FormulaReader *reader, WordRun side, const Positions *positions)
{
    Words words = {0};

    for (const Word *word = side.first; word < side.end; word++) {
        Word copy = *word;
        const Word *last = words.count ? &words.items[words.count - 1] : NULL;
        /* 2n and n(n - 1) are products. */
        if (last && (last->kind == WORD_NUMBER || is_formula_name(last)) &&
            (is_formula_name(word) || word_is(word, "(")))
            ARENA_PUSH(reader->arena, &words, (Word){WORD_SIGN, .text = "*"});
        if (is_formula_name(word)) {
            int index = names_look_up(reader, word);
            FormulaName *name = &reader->formulas->names.items[index];
            bool is_in_bars =
                last && word_is(last, "|") && word + 1 < side.end && word_is(word + 1, "|");
            name->is_measured |= is_in_bars;
            name->is_compared |= !is_in_bars;
            copy.text = marker_of(reader, index);
            if (name->is_array && shift_of(word) < positions->most)
                copy.text = arena_keep(reader->arena, text_format("%s[i - 1]", copy.text));
        }
        ARENA_PUSH(reader->arena, &words, copy);
    }
    return words_formula(words.items, words.count, reader->arena);
}

/* a_i != a_j, or (x_i, y_i) != (x_j, y_j), as a rule; or NULL. */
static const char *as_distinctness(FormulaReader *reader, WordRun left, WordRun right)
{
    AUTO(Buf) rule = {0};

    left = run_without_brackets(left);
    right = run_without_brackets(right);
    if (left.end - left.first != right.end - right.first || left.first == left.end)
        return NULL;
    for (const Word *a = left.first, *b = right.first; a < left.end; a++, b++) {
        if (word_is(a, ",") && word_is(b, ","))
            continue;
        if (!is_formula_name(a) || !is_formula_name(b) || names_look_up(reader, a) == NONE ||
            names_look_up(reader, a) != names_look_up(reader, b) ||
            strcmp(a->subscript, "i") != 0 || strcmp(b->subscript, "j") != 0)
            return NULL;
        buf_printf(&rule, "%s%s", rule.length ? ", " : "",
                   marker_of(reader, names_look_up(reader, a)));
    }
    return arena_keep(reader->arena, text_format("distinct(%s)", buf_text(&rule)));
}

static bool is_single_name(WordRun run)
{
    if (run.end - run.first == 3 && word_is(run.first, "|"))
        return is_formula_name(run.first + 1);
    return run.end - run.first == 1 && is_formula_name(run.first);
}

/* False if it says something about the input that no rule keeps. */
static bool add_comparison(FormulaReader *reader, WordRun left, const Word *sign, WordRun right,
                           FormulaRule rule)
{
    Positions positions = {0};

    if (word_is(sign, "!=") && (rule.left = as_distinctness(reader, left, right))) {
        rule.is_plain = false;
        ARENA_PUSH(reader->arena, &reader->formulas->rules, rule);
        return true;
    }
    note_positions(reader, left, &positions);
    note_positions(reader, right, &positions);
    /* Outside the subtasks, an equation is a definition or a case. */
    if ((positions.has_index && !positions.has_name) ||
        (word_is(sign, "==") && reader->row == NONE))
        return true;
    /* "For every pair $u != v$ there is a route" is not about the u and v of a line. */
    if (!rule.is_plain && !positions.has_name && is_single_name(left) && is_single_name(right) &&
        has_word(&reader->sentence->words, PAIRS))
        return false;
    if (positions.is_foreign || positions.most - positions.least > 1 || left.first == left.end ||
        right.first == right.end)
        return false;
    rule.part = arena_keep(reader->arena, text_format("%s %s %s", quote_of(reader, left),
                                                      sign->written, quote_of(reader, right)));
    bool is_turned = word_is_among(sign, "> >=");
    rule.left = write_side(reader, is_turned ? right : left, &positions);
    rule.right = write_side(reader, is_turned ? left : right, &positions);
    rule.sign = !is_turned ? sign->text : word_is(sign, ">") ? "<" : "<=";
    if (strchr(rule.left, '@') || strchr(rule.right, '@'))
        ARENA_PUSH(reader->arena, &reader->formulas->rules, rule);
    return true;
}

typedef struct {
    WordRun members[MOST_MEMBERS];
    size_t count;
} List;

/* Takes what comes before the next comparison. */
static List take_list(WordRun *rest)
{
    List list = {{{rest->first, rest->first}}, 1};

    for (int depth = 0; rest->first < rest->end && (depth || !word_is_comparison(rest->first));
         rest->first++) {
        depth += bracket_step(rest->first);
        if (depth || !word_is_among(rest->first, ", ; and"))
            list.members[list.count - 1].end = rest->first + 1;
        else if (list.count < MOST_MEMBERS)
            list.members[list.count++] = (WordRun){rest->first + 1, rest->first + 1};
    }
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++)
        if (list.members[i].end - list.members[i].first != 1 ||
            !word_is(list.members[i].first, "..."))
            list.members[kept++] = list.members[i];
    list.count = kept;
    return list;
}

static bool are_names(const List *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!is_single_name(list->members[i]))
            return false;
    return true;
}

/* a <= min(b, c) is two comparisons, either of which a validator may lack. */
static bool add_comparisons(FormulaReader *reader, WordRun left, const Word *sign, WordRun right,
                            FormulaRule rule)
{
    if (!word_is_among(sign, "< <=") || right.end - right.first < 2 || !word_is(right.first, "min"))
        return add_comparison(reader, left, sign, right, rule);
    WordRun call = {right.first + 1, right.end}, inside = run_without_brackets(call);
    if (inside.first == call.first)
        return add_comparison(reader, left, sign, right, rule);
    List bounds = take_list(&inside);
    bool is_whole = bounds.count > 1;
    for (size_t i = 0; i < bounds.count && bounds.count > 1; i++)
        is_whole &= add_comparison(reader, left, sign, bounds.members[i], rule);
    return is_whole;
}

/* A comma joins names that share their bounds, as in 1 <= a, b <= n, or parts two chains, as in
 * 1 <= a <= n, b != a. Where it could do either, it parts, which claims less. */
static bool add_chains(FormulaReader *reader, WordRun rest, FormulaRule rule)
{
    List left = take_list(&rest);
    bool is_whole = true;

    while (rest.first < rest.end) {
        const Word *sign = rest.first++;
        List right = take_list(&rest), next = right;
        bool joins = are_names(&right) && word_is_among(sign, "< <=") &&
                     (!are_names(&left) || rest.first == rest.end);
        if (right.count > 1 && !joins) {
            memmove(next.members, next.members + 1, --next.count * sizeof *next.members);
            right.count = 1;
            /* As in a = 1, 2, ..., n. */
            if (rest.first == rest.end)
                return is_whole && word_is(sign, "==") && reader->row == NONE;
        }
        for (size_t i = 0; i < left.count; i++)
            for (size_t j = 0; j < right.count; j++)
                is_whole &= add_comparisons(reader, left.members[i], sign, right.members[j], rule);
        left = next;
    }
    return is_whole;
}

static bool is_filler(const Word *word)
{
    return word->is_in_formula || word_is_among(word, AND) || word_is_among(word, ", ; .");
}

static bool stands_plainly(const Words *words, WordRun formula)
{
    const Word *before = formula.first, *after = formula.end, *end = words->items + words->count;

    if (word_is(formula.first, "(") && run_without_brackets(formula).first != formula.first)
        return true;
    while (before > words->items && is_filler(before - 1))
        before--;
    while (after < end && is_filler(after))
        after++;
    return before == words->items ? after == end
                                  : word_is(before - 1, "(") && after < end && word_is(after, ")");
}

/* "$m_i$ ($0 <= m < n$)" has a slip, and is not about the other m. */
static bool has_lost_subscript(const FormulaReader *reader, WordRun formula)
{
    const Word *named = formula.first - 1;

    if (formula.first - reader->sentence->words.items < 2)
        return false;
    named -= word_is(named, "(");
    return named->kind == WORD_NAME && *named->subscript && run_has_sign(formula, named->stem) &&
           !run_has_sign(formula, named->text);
}

/* Of k in {0, 1} it keeps the two ends, which are all that there is to it if it has no gaps. */
static bool add_ends_of_set(FormulaReader *reader, WordRun formula, FormulaRule rule)
{
    static const Word at_most = {WORD_SIGN, "<=", .written = "<="};
    const Word *name = formula.first, *first = name + 3, *last = formula.end - 2;
    int64_t previous = 0, value;

    if (formula.end - name < 5 || !is_formula_name(name) || !word_is(name + 1, "in") ||
        !word_is(name + 2, "{") || !word_is(last + 1, "}") || (last - first) % 2)
        return false;
    for (const Word *member = first; member <= last; member += 2, previous = value)
        if (!str_to_int(str(member->text), &value) ||
            (member > first && (!word_is(member - 1, ",") || value - 1 != previous)))
            return false;
    WordRun subject = {name, name + 1};
    return add_comparison(reader, (WordRun){first, first + 1}, &at_most, subject, rule) &&
           add_comparison(reader, subject, &at_most, (WordRun){last, last + 1}, rule);
}

static void add_formula(FormulaReader *reader, WordRun formula, bool is_plain)
{
    WordRun bare = run_without_brackets(formula);
    const char *quote = quote_of(reader, bare);
    const Words *words = &reader->sentence->words;

    if (!run_has_sign(bare, "< <= > >= == != in"))
        return;
    FormulaRule rule = {.quote = quote,
                        .sentence = reader->sentence->quote,
                        .row = reader->row,
                        .is_plain = is_plain};
    bool is_read = !run_has_sign(bare, "or") && !has_lost_subscript(reader, formula) &&
                   (is_plain || !has_word(words, CONDITIONS)) &&
                   (run_has_sign(bare, "in") ? add_ends_of_set : add_chains)(reader, bare, rule);
    if (!is_read && reader->row == NONE && run_has_sign(bare, "< <= > >= != in"))
        list_once(&reader->formulas->unread, str(quote), reader->arena);
}

/* A formula or a number. */
static WordRun bound_at(const Words *words, const Word *word)
{
    if (word >= words->items + words->count)
        return (WordRun){word, word};
    return word->kind == WORD_NUMBER && !word->is_in_formula ? (WordRun){word, word + 1}
                                                             : formula_at(words, word);
}

/* "between $1$ and $n$" is about the one name that its sentence has introduced, or else about a
 * value without a name. The ends may or may not belong to it, so it is taken to allow both. Gives
 * its last word. */
static const Word *add_range(FormulaReader *reader, const Word *between, size_t names_before)
{
    const Words *words = &reader->sentence->words;
    Formulas *formulas = reader->formulas;
    WordRun low = bound_at(words, between + 1), high = bound_at(words, low.end + 1);
    Positions positions = {0};

    if (low.first == low.end || high.first == high.end || !word_is_among(low.end, AND) ||
        run_has_sign(low, "< <= ,") || run_has_sign(high, "< <= ,"))
        return between;
    note_positions(reader, low, &positions);
    bool is_from_constant = true;
    for (const Word *word = low.first; word < low.end; word++)
        is_from_constant &= !is_formula_name(word);
    if (!is_from_constant) /* "a road between $u$ and $v$" */
        return between;
    note_positions(reader, high, &positions);
    const char *quote = words_quote(between, (size_t)(high.end - between), reader->arena);
    int name = positions.is_foreign || positions.has_name ||
                       (!high.first->is_in_formula && high.end < words->items + words->count &&
                        !high.end->follows_space && !word_is_among(high.end, ", . ) ;"))
                   ? NONE
               : formulas->names.count == names_before
                   ? names_add(reader, (FormulaName){.text = ""})
               : formulas->names.count == names_before + 1 && !reader->bounded_in[names_before]
                   ? (int)names_before
                   : NONE;
    if (name == NONE) {
        list_once(&formulas->unread, str(quote), reader->arena);
        return high.end - 1;
    }
    formulas->names.items[name].is_compared = true;
    reader->bounded_in[name] = reader->sentence;
    const char *marker = marker_of(reader, name), *sentence = reader->sentence->quote;
    ARENA_PUSH(reader->arena, &formulas->rules,
               (FormulaRule){write_side(reader, low, &positions), "<=", marker, quote, sentence,
                             .row = NONE});
    ARENA_PUSH(reader->arena, &formulas->rules,
               (FormulaRule){marker, "<=", write_side(reader, high, &positions), quote, sentence,
                             .row = NONE});
    return high.end - 1;
}

static bool has_start(const char *text, const char *starts)
{
    for (Str rest = str(starts), start; str_token(&rest, &start);)
        for (const char *at = text; *at; at++)
            if ((at == text || strchr(" (", at[-1])) && !strncasecmp(at, start.data, start.length))
                return true;
    return false;
}

static void add_hint(FormulaReader *reader)
{
    const Sentence *sentence = reader->sentence;
    bool is_hedged =
        has_word(&sentence->words, NEGATIONS) || has_word(&sentence->words, CONDITIONS);
    FormulaHint hint = {sentence->quote, NULL, has_start(sentence->quote, GUARANTEES)};

    is_hedged |= has_start(sentence->quote, ANSWERS);
    for (size_t i = 0; i < COUNT(HINTS) && !hint.property && !is_hedged; i++)
        hint.property = has_start(sentence->quote, HINTS[i].starts) ? HINTS[i].property : NULL;
    if (!hint.property && !has_word(&sentence->words, CONDITIONS) &&
        text_matches(sentence->quote, NO_TWO_ALIKE))
        hint.property = "distinct";
    if (hint.property || hint.is_guarantee)
        ARENA_PUSH(reader->arena, &reader->formulas->hints, hint);
}

static void read_sentence(FormulaReader *reader)
{
    const Words *words = &reader->sentence->words;
    size_t names_before = reader->formulas->names.count;

    FOR_EACH (word, words) {
        if (reader->sentence->section != SECTION_INPUT)
            break;
        Str literal = str(word->text), first;
        if (word->kind == WORD_LITERAL && str_token(&literal, &first))
            ARENA_PUSH(reader->arena, &reader->formulas->literals,
                       (FormulaLiteral){arena_keep(reader->arena, str_copy(first)),
                                        reader->sentence->quote});
        if (word->starts_formula)
            names_introduce(reader, formula_at(words, word));
        else if (!word->is_in_formula && word_is_among(word, BETWEEN))
            word += add_range(reader, word, names_before) - word;
    }
    FOR_EACH (word, words)
        if (word->starts_formula)
            add_formula(reader, formula_at(words, word),
                        stands_plainly(words, formula_at(words, word)));
    add_hint(reader);
}

/* Whether the words that follow a subtask's formula leave it as it is: none, a new clause, or "for
 * all i". */
static bool is_unqualified(const Word *next, const Word *end)
{
    if (next == end || word_is_among(next, ", ; . (") || word_is_among(next, AND))
        return true;
    const Word *word = next;
    while (word < end && !word->is_in_formula)
        word++;
    AUTO(Arena) arena = {0};
    const char *words = words_quote(next, (size_t)(word - next), &arena);
    return (word_is_among(next, FOR) || has_start(words, "för für")) &&
           text_matches(words, "^[^ ]+ (all[ae]?|every|each|tout|tous|varje|elke|jedes)$") &&
           word < end && (word_is_among(word, "i j") || word_is(word, "1"));
}

/* The cells of a row that starts with a number are the subtask, its points and its rules. Only the
 * formulas at the start of the last cell are taken. */
static void read_row(FormulaReader *reader, const Block *block)
{
    Sentence row = {words_read(str(block->text), reader->arena), SECTION_SCORING, block, NULL};
    const Word *cells[MOST_MEMBERS];
    size_t count = 0;

    lower_arguments(&row.words, reader->arena);
    names_split_products(reader, &row.words);
    const Word *end = row.words.items + row.words.count;
    while (end > row.words.items && !end[-1].is_in_formula && word_is(end - 1, "|"))
        end--;
    for (const Word *word = row.words.items; word + 1 < end && count < MOST_MEMBERS; word++)
        if (!word->is_in_formula && word_is(word, "|") && word > row.words.items)
            cells[count++] = word + 1;
    if (!count || row.words.count > LONGEST_SENTENCE || cells[0][-2].kind != WORD_NUMBER)
        return;
    const Word *points = count > 1 && cells[0]->kind == WORD_NUMBER ? cells[0] : NULL;
    const Word *word = cells[count - 1];
    if (count > 1 && !points && word->kind == WORD_NUMBER && word + 1 == end) {
        points = word;
        end = word - 1;
        word = cells[count - 2];
    }
    reader->row = (int)reader->formulas->row_points.count;
    ARENA_PUSH(reader->arena, &reader->formulas->row_points,
               points ? strtod(points->text, NULL) : -1);
    row.words = (Words){row.words.items + (word - row.words.items), (size_t)(end - word), 0};
    row.quote = words_quote(word, row.words.count, reader->arena);
    reader->sentence = &row;
    for (bool is_choice = has_word(&row.words, OR); !is_choice && word < end && is_filler(word);) {
        WordRun formula = formula_at(&row.words, word);
        if (word->is_in_formula && !is_unqualified(formula.end, end))
            break;
        if (word->is_in_formula)
            add_formula(reader, formula, true);
        word = MAX(formula.end, word + 1);
    }
    reader->sentence = NULL;
}

static bool is_about_input(const Sentence *sentence)
{
    return sentence->section == SECTION_INPUT || sentence->section == SECTION_CONSTRAINTS;
}

Formulas formulas_read(const Page *page, Arena *arena)
{
    Formulas formulas = {0};
    FormulaReader reader = {arena, &formulas, .row = NONE};
    Sentences all = sentences_of(page, arena), sentences = {0};
    bool has_ended[SECTION_COUNT] = {0};

    /* A heading that is not known may be that of the Output, and a table may be the subtasks'. */
    FOR_EACH (sentence, &all) {
        has_ended[sentence->section] |= sentence->block->kind == BLOCK_HEADING;
        bool is_row = sentence->block->kind == BLOCK_ITEM &&
                      text_matches(sentence->block->text, "^[^$]*(\\$[^$]*\\$[^$]*)* \\| ");
        if (!is_about_input(sentence) || has_ended[sentence->section] || is_row)
            continue;
        if (sentences.count < MOST_SENTENCES && sentence->words.count <= LONGEST_SENTENCE)
            ARENA_PUSH(arena, &sentences, *sentence);
        else
            list_once(&formulas.unread, str("text that is too long to read"), arena);
    }
    FOR_EACH (sentence, &sentences) {
        lower_arguments(&sentence->words, arena);
        names_find_arrays(&reader, &sentence->words);
        names_find_mentions(&reader, &sentence->words);
    }
    FOR_EACH (sentence, &sentences) {
        names_split_products(&reader, &sentence->words);
        reader.sentence = sentence;
        read_sentence(&reader);
    }
    FOR_EACH (block, &page->sections[SECTION_SCORING])
        if (block->kind == BLOCK_ITEM)
            read_row(&reader, block);
    return formulas;
}
