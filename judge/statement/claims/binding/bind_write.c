#include "statement/claims/binding/bind_write.h"

#include "description/model.h"
#include "statement/claims/binding/bind_positions.h"
#include "statement/claims/binding/bind_words.h"
#include "statement/grammar/formula.h"

enum { MOST_LETTERS = 3, MOST_IDIOM_VALUES = 4 };

/* What a description says in another way. Values are A, B and so on, and the letters of positions
 * i, j and k, each in the order in which they appear; there are no spaces. An entry may need a
 * relation between i and j. */
static const struct {
    const char *shape, *pairs, *rule;
} IDIOMS[] = {
    {"A_i!=A_j", NULL, "distinct(A)"},
    {"(A_i,B_i)!=(A_j,B_j)", NULL, "distinct(A, B)"},
    {"(A_i,B_i,C_i)!=(A_j,B_j,C_j)", NULL, "distinct(A, B, C)"},
    {"(A_i,B_i,C_i,D_i)!=(A_j,B_j,C_j,D_j)", NULL, "distinct(A, B, C, D)"},
    {"A_i!=A_jorB_i!=B_j", NULL, "distinct(A, B)"},
    {"A_i!=A_jorB_i!=B_jorC_i!=C_j", NULL, "distinct(A, B, C)"},
    {"(A_i,B_i)!=(B_j,A_j)", "!=", "no_multiple_edges(A, B)"},
    {"(A_i,B_i)!=(B_j,A_j)", "<", "no_multiple_edges(A, B)"},
    {"(A_i,B_i)!=(B_j,A_j)", NULL, "simple(A, B)"},
    {"{A_i,B_i}!={A_j,B_j}", NULL, "no_multiple_edges(A, B)"},
    {"A_i,j!=A_i,k", NULL, "distinct(A)"},
    {"A_i,j!=A_k,l", NULL, "all_different(A)"},
    {"A_i<A_j", "<", "increasing(A)"},
    {"A_i<=A_j", "<", "nondecreasing(A)"},
    {"A_i<A_i+1", NULL, "increasing(A)"},
    {"A_i-1<A_i", NULL, "increasing(A)"},
    {"A_i>A_i-1", NULL, "increasing(A)"},
    {"A_i<=A_i+1", NULL, "nondecreasing(A)"},
    {"A_i-1<=A_i", NULL, "nondecreasing(A)"},
    {"A_i>=A_i-1", NULL, "nondecreasing(A)"},
    {"A_i>A_i+1", NULL, "decreasing(A)"},
    {"A_i>=A_i+1", NULL, "nonincreasing(A)"},
    {"A_i,j<A_i,j+1", NULL, "increasing(A)"},
    {"A_i,j<=A_i,j+1", NULL, "nondecreasing(A)"},
    {"A_i,j==A_j,i", NULL, "symmetric(A)"},
    {"A_i,j==-A_j,i", NULL, "antisymmetric(A)"},
    {"A_i,j+A_j,i==0", NULL, "antisymmetric(A)"},
    {"A_i,j+A_j,i==1", "!=", "antisymmetric(A, 1)"},
    {"A_i,i==", NULL, "diagonal(A) == "},
    {"A_i,j==", "==", "diagonal(A) == "},
};

typedef struct {
    const Binder *binder;
    const BoundRule *rule;
    char letters[MOST_LETTERS + 2]; /* Of positions, in the order in which they appear. */
    int shifts[MOST_LETTERS + 2];   /* Of what each runs over. */
    bool keeps_subscripts;
    const Field *deepest;
} Writer;

static const char *index_letter(Writer *writer, char letter)
{
    size_t count = strlen(writer->letters);

    if (!strchr(writer->letters, letter) && count <= MOST_LETTERS)
        writer->letters[count] = letter;
    return (const char *[]){"i", "j", "k", "l", "l"}[strcspn(writer->letters, (char[]){letter, 0})];
}

/* The letter of i or of i + 1; or 0. */
static char letter_in(const Writer *writer, const char *index)
{
    bool is_stepped = *index && index[1] && strchr("+-", index[1]) &&
                      strspn(index + 2, "0123456789") == strlen(index + 2);

    return *index && (!index[1] || is_stepped) &&
                   bind_is_index(writer->binder->layout, (char[]){*index, '\0'})
               ? *index
               : '\0';
}

static int shift_of(const Binding *binding, size_t index)
{
    const Dimensions dimensions = field_dimensions(binding->field);
    size_t from_last = binding->indices.count - index - binding_is_letter(binding);

    return !from_last                      ? binding->field->index_shift
           : from_last <= dimensions.count ? dimensions.items[dimensions.count - from_last].shift
                                           : 0;
}

/* Whether the subscripts of the one start with those of the other, as for a_{i,j} and k_i. */
static bool run_together(const Binding *a, const Binding *b)
{
    for (size_t i = 0; i < MIN(a->indices.count, b->indices.count); i++)
        if (strcmp(a->indices.items[i], b->indices.items[i]) != 0)
            return false;
    return true;
}

static bool is_plain(const Writer *writer, const Binding *binding)
{
    for (size_t i = 0; i < binding->indices.count; i++) {
        const char *index = binding->indices.items[i];
        if (!letter_in(writer, index) || index[1] ||
            (i && !strcmp(index, binding->indices.items[i - 1])))
            return false;
    }
    return !binding_is_letter(binding);
}

/* Subscripts that only say "every element" can go, unless a rule compares a_i with b_j. */
static void survey(Writer *writer)
{
    const Words *words = &writer->rule->words;
    const Binding *bindings = writer->rule->bindings;

    for (size_t at = 0, side = 0; at < words->count; at++) {
        const Binding *binding = &bindings[at];
        side = word_is_comparison(&words->items[at]) ? at : side;
        if (!binding->field)
            continue;
        if (!writer->deepest ||
            field_dimensions(binding->field).count > field_dimensions(writer->deepest).count)
            writer->deepest = binding->field;
        for (size_t i = 0; i < binding->indices.count; i++) {
            char letter = letter_in(writer, binding->indices.items[i]);
            if (letter)
                writer->shifts[*index_letter(writer, letter) - 'i'] = shift_of(binding, i);
        }
        for (size_t i = 0; i < at; i++)
            writer->keeps_subscripts |= bindings[i].field && is_plain(writer, binding) &&
                                        is_plain(writer, &bindings[i]) &&
                                        !run_together(binding, &bindings[i]) &&
                                        (i < side || words_find_outside(words, i, ",") > at);
    }
}

static const char *find_idiom(Writer *writer)
{
    const Words *words = &writer->rule->words;
    const Field *fields[MOST_IDIOM_VALUES + 1] = {0};
    AUTO(Buf) shape = {0};
    size_t last_start = 0;

    for (size_t at = 0; at < words->count; at++) {
        const Binding *binding = &writer->rule->bindings[at];
        int value = 0;
        while (value < MOST_IDIOM_VALUES && fields[value] && fields[value] != binding->field)
            value++;
        fields[value] = binding->field ? binding->field : fields[value];
        last_start = shape.length;
        buf_append(&shape, str(binding->field ? (char[]){(char)('A' + value), '\0'}
                                              : words->items[at].text));
        FOR_EACH (index, &binding->indices) {
            char letter = letter_in(writer, *index);
            buf_printf(&shape, "%c%s%s", index == binding->indices.items ? '_' : ',',
                       letter ? index_letter(writer, letter) : "", *index + !!letter);
        }
    }
    for (size_t i = 0; i < COUNT(IDIOMS); i++) {
        bool takes_constant = text_ends_with(IDIOMS[i].shape, "==");
        const char *pairs = writer->binder->pairs;
        if (!str_is(str_head(buf_view(&shape), takes_constant ? last_start : shape.length),
                    IDIOMS[i].shape) ||
            (takes_constant && words->items[words->count - 1].kind == WORD_NAME) ||
            (IDIOMS[i].pairs && !(pairs && !strcmp(pairs, IDIOMS[i].pairs))))
            continue;
        AUTO(Buf) text = {0};
        for (const char *at = IDIOMS[i].rule; *at; at++) {
            const Field *field = *at >= 'A' && *at <= 'D' ? fields[*at - 'A'] : NULL;
            buf_append(&text, field ? str(field->name) : (Str){at, 1});
        }
        /* The letters of one string. */
        bool is_letters = fields[0] && writer->rule->bindings[0].field &&
                          binding_is_letter(writer->rule->bindings);
        return is_letters && text_starts_with(buf_text(&text), "distinct(")
                   ? binder_format(writer->binder, "distinct_letters(%s)", fields[0]->name)
                   : binder_format(writer->binder, "%s%s", buf_text(&text),
                                   takes_constant ? buf_text(&shape) + last_start : "");
    }
    return NULL;
}

static const char *write_value(Writer *writer, const Binding *binding)
{
    const Binder *binder = writer->binder;
    const char *subscript = "";

    if (!binding->indices.count || (is_plain(writer, binding) && !writer->keeps_subscripts))
        return binding->field->name;
    for (size_t i = 0; i < binding->indices.count; i++) {
        const char *index = binding->indices.items[i];
        char letter = letter_in(writer, index);
        if (letter)
            index = binder_format(binder, "%s%s", index_letter(writer, letter), index + 1);
        else if ((index = bind_count(binder, bind_words(binder, str(index)))))
            index = formula_plus(binder, index, -shift_of(binding, i));
        else
            return NULL;
        subscript = binder_format(binder, i ? "%s, %s" : "%s%s", subscript, index);
    }
    return binder_format(binder, strpbrk(subscript, " ,+-(") ? "%s_{%s}" : "%s_%s",
                         binding->field->name, subscript);
}

/* A letter by itself, such as the i of p_i < i. */
static const char *write_position(Writer *writer, const Word *word)
{
    const Dimensions dimensions = field_dimensions(writer->deepest);
    bool is_subscript = !word->text[1] && strchr(writer->letters, *word->text);

    if (!dimensions.own || !(is_subscript || (word_is(word, "i") && !*writer->letters)))
        return NULL;
    if (dimensions.own > 1 && *writer->letters && !writer->keeps_subscripts)
        return word->text[0] == writer->letters[1] ? "i" : NULL;
    const char *letter = index_letter(writer, *word->text);
    int shift =
        is_subscript ? writer->shifts[*letter - 'i'] : dimensions.items[dimensions.count - 1].shift;
    const char *position = formula_plus(writer->binder, letter, shift);
    const Words *words = &writer->rule->words;
    bool stands_alone =
        (word == words->items || word_is_comparison(word - 1)) &&
        (word + 1 == words->items + words->count || !word_is_among(word + 1, "* / ^ %"));
    return !shift || stands_alone ? position : binder_format(writer->binder, "(%s)", position);
}

/* How many repetitions are left outside a total. A cap by a constant holds for all tests together,
 * which is never too weak. */
static size_t total_depth(const Writer *writer, size_t first, size_t end, const Field *summed)
{
    const Words *words = &writer->rule->words;
    const Dimensions dimensions = field_dimensions(summed);
    size_t depth = 0;
    bool is_capped = end < words->count && word_is_among(&words->items[end], "< <=");

    for (size_t at = 0; at < words->count; at++) {
        const Field *field = writer->rule->bindings[at].field;
        bool is_summed = at >= first && at < end;
        if (field && !is_summed)
            depth = MAX(depth, field_dimensions(field).count);
        if (at > end && word_is_among(&words->items[at], "total total_length"))
            at = formula_bracket_end(words, at + 1);
    }
    if (!is_capped && dimensions.own)
        depth = MAX(depth, dimensions.count - dimensions.own);
    return depth;
}

/* Replaces total(a, b), whose names are already the layout's, by one word. */
static bool write_total(const Writer *writer, Words *words, size_t at)
{
    const Binder *binder = writer->binder;
    size_t end = formula_bracket_end(words, at + 1);
    const Words inside = {words->items, end - 1, 0};
    const char *total = "";

    for (size_t first = at + 2, last; first < end - 1; first = last + 1) {
        const Field *deepest = NULL;
        last = words_find_outside(&inside, first, ",");
        for (size_t i = first; i < last; i++) {
            const Field *field = writer->rule->bindings[i].field;
            if (field &&
                (!deepest || field_dimensions(field).count > field_dimensions(deepest).count))
                deepest = field;
        }
        if (!deepest)
            return false;
        const char *term = words_formula(words->items + first, last - first, binder->arena);
        if (word_is(&words->items[at], "total_length"))
            term = binder_format(binder, "len(%s)", term);
        size_t depth = field_dimensions(deepest).count,
               kept = total_depth(writer, at, end, deepest);
        if (depth <= kept && first == at + 2 && last == end - 1)
            return false;
        for (; depth > kept; depth--)
            term = binder_format(binder, "sum(%s)", term);
        total = binder_format(binder, *total ? "%s + %s" : "%s%s", total, term);
    }
    bool is_in_product = end < words->count && word_is_among(&words->items[end], "* / %");
    words->items[at].text =
        is_in_product && strstr(total, " + ") ? binder_format(binder, "(%s)", total) : total;
    for (size_t i = at + 1; i < end; i++)
        words->items[i].text = NULL;
    return *total;
}

/* As a bound of a whole number, 100.000 is 100000. */
static const char *without_thousands_point(const Binder *binder, const char *number)
{
    return *number != '0' && text_ends_with(number, ".000")
               ? binder_format(binder, "%.*s000", (int)strcspn(number, "."), number)
               : number;
}

const char *bind_write(const Binder *binder, const BoundRule *rule)
{
    Writer writer = {binder, .rule = rule};
    Words words = words_replaced(&rule->words, 0, 0, (Words){0}, binder->arena), written = {0};

    survey(&writer);
    if (!writer.deepest)
        return words.count && word_is_among(words.items, "count seen")
                   ? words_formula(words.items, words.count, binder->arena)
                   : NULL;
    const char *idiom = find_idiom(&writer);
    if (idiom || (binder->pairs && !strcmp(binder->pairs, "==")))
        return idiom;
    for (size_t at = 0; at < words.count; at++) {
        Word *word = &words.items[at];
        if (rule->bindings[at].field)
            word->text = write_value(&writer, &rule->bindings[at]);
        else if (word->kind == WORD_NAME && !bind_is_keyword(binder, &rule->words, at))
            word->text = write_position(&writer, &rule->words.items[at]);
        else if (word->kind == WORD_NUMBER && writer.deepest->kind == FIELD_INTEGER)
            word->text = without_thousands_point(binder, word->text);
        if (!word->text)
            return NULL;
    }
    for (size_t at = 0; at < words.count; at++) {
        if (!words.items[at].text)
            continue;
        if (!rule->bindings[at].field && word_is_among(&words.items[at], "total total_length") &&
            !write_total(&writer, &words, at))
            return NULL;
        ARENA_PUSH(binder->arena, &written, words.items[at]);
    }
    return words_formula(written.items, written.count, binder->arena);
}
