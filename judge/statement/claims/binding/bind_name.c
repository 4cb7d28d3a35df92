#include "statement/claims/binding/bind_name.h"

#include "description/model.h"

/* How well a name fits a value. Only the values that fit best are meant. */
typedef enum {
    FIT_NONE,
    FIT_FAMILY,   /* x_i for x_1 */
    FIT_STEM,     /* w for w_i, or w_i for a single w */
    FIT_SPELLING, /* w_i for w_i */
    FIT_EXACT,    /* x_1 for x_1 */
} Fit;

Dimensions field_dimensions(const Field *field)
{
    Dimensions inwards = {0};
    Dimension outwards[MOST_DIMENSIONS];

    if (field->count)
        outwards[inwards.count++] = (Dimension){field->count, field->index_shift, false};
    for (const Part *part = field->line;
         (part = part_repetition(part)) && inwards.count < MOST_DIMENSIONS;)
        outwards[inwards.count++] = (Dimension){part->count, part->index_shift, part->is_tests};
    for (size_t i = 0; i < inwards.count; i++) {
        inwards.items[i] = outwards[inwards.count - 1 - i];
        inwards.own += !outwards[i].is_tests;
    }
    return inwards;
}

bool binding_is_letter(const Binding *binding)
{
    const Dimensions dimensions = field_dimensions(binding->field);

    return binding->field->kind >= FIELD_STRING && binding->indices.count > dimensions.own &&
           (dimensions.own == dimensions.count || binding->field->length ||
            binding->indices.count > dimensions.count);
}

const Part *field_branch(const Field *field)
{
    const Part *part = field->line;

    while (part && part->kind != PART_IF && !(part->parent && part->parent->kind == PART_CHOICE))
        part = part->parent;
    return part;
}

bool bind_is_index(const Layout *layout, const char *text)
{
    if (*text < 'a' || *text > 'z' || text[1])
        return false;
    FOR_EACH (value, &layout->values)
        if (!strchr("ij", *text) && !strcmp((*value)->name, text) &&
            !field_dimensions(*value).own && (*text != 'k' || (*value)->is_size))
            return false;
    return true;
}

/* a_{ij} is a_{i,j}, and a_{i1} is a_{i,1}. */
static Strings subscript_parts(const char *subscript, Arena *arena)
{
    Strings parts = {0};
    size_t length = strlen(subscript), start = 0;
    bool is_run_together = length > 1 && length <= 3 && strspn(subscript, "ijk" DIGITS) == length &&
                           strspn(subscript, DIGITS) < length;

    for (size_t i = 0, depth = 0; i < length; i++) {
        depth += (subscript[i] == '{' || subscript[i] == '(') - !!strchr("})", subscript[i]);
        if (!is_run_together && i + 1 < length && (depth || subscript[i + 1] != ','))
            continue;
        ARENA_PUSH(arena, &parts,
                   arena_keep(arena, str_copy((Str){subscript + start, i + 1 - start})));
        start = i + 2 - is_run_together;
    }
    return parts;
}

/* Takes the parts that tell the value from others out of the indices. */
static bool take_own_parts(const Field *field, Strings *indices, Arena *arena)
{
    Strings own = subscript_parts(field->subscript, arena), rest = {0};
    size_t taken = 0;

    FOR_EACH (index, indices)
        if (taken < own.count && !strcmp(*index, own.items[taken]))
            taken++;
        else
            ARENA_PUSH(arena, &rest, *index);
    *indices = taken == own.count ? rest : *indices;
    return taken == own.count;
}

/* Whether the statement brings it in as a_i, and not as a. */
static bool is_written_with_index(const Field *field)
{
    for (size_t i = field->mention.first; field->mention.sentence && i < field->mention.end; i++) {
        const Word *word = &field->mention.sentence->words.items[i];
        if (word->kind == WORD_NAME && field->stem && !strcmp(word->stem, field->stem))
            return *word->subscript || field->count;
    }
    return field_dimensions(field).own > 0;
}

static bool are_all_indices(const Layout *layout, const Strings *indices)
{
    FOR_EACH (index, indices)
        if (!bind_is_index(layout, *index))
            return false;
    return true;
}

static Fit fit_of(const Layout *layout, const Word *name, Binding *binding, Arena *arena)
{
    const Field *field = binding->field;
    Strings *indices = &binding->indices;
    bool has_stem = field->stem && !strcmp(field->stem, name->stem);

    if (!has_stem && !(field->stem && *name->stem == *field->stem) &&
        strcmp(field->name, name->stem) != 0)
        return FIT_NONE;
    AUTO(Text) joined = text_format("%s%s", name->stem, name->subscript);
    AUTO(Text) own = text_format("%s%s", field->stem ? field->stem : "", field->subscript);
    if ((*name->subscript || *field->subscript) && !strcmp(joined, own))
        return FIT_EXACT;
    if (!has_stem && strcmp(field->name, name->stem) != 0)
        return FIT_NONE;
    *indices = subscript_parts(name->subscript, arena);
    size_t dimensions = field_dimensions(field).count + (field->kind >= FIELD_STRING);
    if (has_stem && *field->subscript) {
        if (take_own_parts(field, indices, arena))
            return indices->count <= dimensions ? FIT_EXACT : FIT_NONE;
        if (!are_all_indices(layout, indices) ||
            (indices->count && !strpbrk(field->subscript, DIGITS)))
            return FIT_NONE;
        indices->count = 0;
        return FIT_FAMILY;
    }
    if (indices->count <= dimensions)
        return is_written_with_index(field) == (indices->count > 0) ? FIT_SPELLING : FIT_STEM;
    if (!are_all_indices(layout, indices))
        return FIT_NONE;
    indices->count = 0;
    return FIT_FAMILY;
}

static bool is_said_in(Passage passage, const Word *name)
{
    for (size_t i = passage.first; passage.sentence && i < passage.end; i++) {
        const Word *word = &passage.sentence->words.items[i];
        if (word->kind == WORD_NAME && (!strcmp(word->text, name->text) ||
                                        (!*word->subscript && strstr(word->text, name->text))))
            return true;
    }
    return false;
}

/* How far back the value was brought in, within the passage's paragraph; else SIZE_MAX. */
static size_t distance_to(Passage passage, const Field *field)
{
    enum { SENTENCE = 1000 };
    const Passage mention = field->mention;

    if (!mention.sentence || !passage.sentence || mention.sentence > passage.sentence ||
        mention.sentence->block != passage.sentence->block)
        return SIZE_MAX;
    if (mention.sentence < passage.sentence)
        return (size_t)(passage.sentence - mention.sentence + 1) * SENTENCE - mention.first;
    return mention.first < passage.end ? passage.end - mention.first
                                       : SENTENCE / 2 + mention.first - passage.end;
}

/* In prose, a rule is about the nearest of the values that share a name. */
static Bindings keep_nearest(Passage passage, Bindings all, Arena *arena)
{
    Bindings nearest = {0};

    FOR_EACH (binding, &all) {
        bool is_beaten = false;
        FOR_EACH (other, &all)
            is_beaten |= !strcmp(other->field->subscript, binding->field->subscript) &&
                         distance_to(passage, other->field) < distance_to(passage, binding->field);
        if (!is_beaten)
            ARENA_PUSH(arena, &nearest, *binding);
    }
    return nearest;
}

/* Among the rules, n may be a slip for N, and a_i for A_i, unless the sentence has both, or has it
 * as a subscript. */
static Bindings in_other_case(const Layout *layout, Passage passage, const Word *name, Arena *arena)
{
    const char stem[] = {(char)(*name->stem ^ ('a' ^ 'A')), '\0'};
    Word other = *name;
    Bindings bindings = {0};

    if (!passage.sentence || passage.sentence->section != SECTION_CONSTRAINTS || !*name->stem ||
        name->stem[1] || strchr("ijk", *name->stem))
        return bindings;
    FOR_EACH (word, &passage.sentence->words)
        if (word->kind == WORD_NAME &&
            (!strcmp(word->stem, stem) || !strcmp(word->subscript, name->text)))
            return bindings;
    other.stem = stem;
    FOR_EACH (value, &layout->values) {
        Binding binding = {.field = *value};
        if (((*value)->stem && !strcmp((*value)->stem, name->stem)) ||
            ((*value)->length_name && !strcmp((*value)->length_name, name->text)))
            return (Bindings){0};
        if (((*value)->is_size || *name->subscript) &&
            fit_of(layout, &other, &binding, arena) >= FIT_SPELLING)
            ARENA_PUSH(arena, &bindings, binding);
    }
    return bindings.count == 1 ? bindings : (Bindings){0};
}

Bindings bindings_of(const Layout *layout, Passage passage, const Word *name, Arena *arena)
{
    Bindings bindings = {0};
    Fit best = FIT_FAMILY;

    /* What the passage does not have itself is a name of the layout. */
    FOR_EACH (value, &layout->values)
        if (!strcmp((*value)->name, name->text) && !is_said_in(passage, name)) {
            ARENA_PUSH(arena, &bindings, (Binding){.field = *value});
            return bindings;
        }
    FOR_EACH (value, &layout->values) {
        Binding binding = {.field = *value};
        Fit fit = fit_of(layout, name, &binding, arena);
        bindings.count = fit > best ? 0 : bindings.count;
        best = MAX(best, fit);
        if (fit == best)
            ARENA_PUSH(arena, &bindings, binding);
    }
    if (!bindings.count)
        return in_other_case(layout, passage, name, arena);
    return bindings.count > 1 ? keep_nearest(passage, bindings, arena) : bindings;
}

Fields bind_name(const Layout *layout, Passage passage, const Word *name, Arena *arena)
{
    Bindings bindings = bindings_of(layout, passage, name, arena);
    Fields fields = {0};

    FOR_EACH (binding, &bindings)
        ARENA_PUSH(arena, &fields, binding->field);
    return fields;
}
