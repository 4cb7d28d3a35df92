#include "statement/claims/context.h"

#include "description/model.h"

Matcher context_matcher(ClaimContext *context, const Sentence *sentence)
{
    return (Matcher){sentence, context->arena, context->terminals, .context = context};
}

bool may_be_about_input(const Sentence *sentence)
{
    return sentence->section <= SECTION_CONSTRAINTS;
}

bool context_says(ClaimContext *context, const char *phrase)
{
    FOR_EACH (sentence, context->sentences) {
        AUTO(Matcher) matcher = context_matcher(context, sentence);
        if (may_be_about_input(sentence) && matcher_has(&matcher, phrase))
            return true;
    }
    return false;
}

const Field *field_of_name(const Layout *layout, Str name)
{
    FOR_EACH (field, &layout->values)
        if (str_is(name, (*field)->name))
            return *field;
    return NULL;
}

Referents fields_of_names(const Layout *layout, Str names, Arena *arena)
{
    Referents referents = {0};
    Str name;

    while (str_split(&names, ',', &name)) {
        const Field *field = field_of_name(layout, str_trim(name));
        if (!field)
            return (Referents){0};
        referents_add(&referents, field, arena);
    }
    return referents;
}

const Part *field_rows(const Field *field)
{
    const Part *repetition = part_repetition(field->line);

    return repetition && !repetition->is_tests ? repetition : NULL;
}

const char *field_count(const Field *field)
{
    return field->count ? field->count : field_rows(field) ? field_rows(field)->count : NULL;
}

bool field_is_string(const Field *field)
{
    return field->kind >= FIELD_STRING;
}

void referents_add(Referents *referents, const Field *field, Arena *arena)
{
    FOR_EACH (known, referents)
        if (*known == field)
            return;
    ARENA_PUSH(arena, referents, field);
}

const char *referents_names(const Referents *referents, Arena *arena)
{
    Buf names = {0};

    FOR_EACH (field, referents)
        buf_printf(&names, names.length ? ", %s" : "%s", (*field)->name);
    return names.length ? arena_keep(arena, buf_take(&names)) : "";
}
