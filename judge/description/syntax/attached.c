#include "description/syntax/attached.h"

bool variable_may_hold(const Variable *variable, int byte)
{
    if (variable->kind == VARIABLE_LETTER)
        return numbers_contain(&variable->members, byte);
    if (variable->kind != VARIABLE_WORD)
        return is_digit(byte) || (byte == '.' && variable->decimals);
    FOR_EACH (word, &variable->words)
        if (byte && strchr(*word, byte))
            return true;
    return false;
}

static bool may_start(const Description *description, const LineField *field, int byte)
{
    if (field->literal)
        return byte == (unsigned char)*field->literal;
    const Variable *variable = &description->variables[field->variable];
    return variable_may_hold(variable, byte) ||
           (variable->kind != VARIABLE_WORD && variable->kind != VARIABLE_LETTER && byte == '-');
}

/* Whether a whole value, followed by the byte, may be the start of a longer one. */
static bool may_go_on(const Variable *variable, int byte)
{
    if (variable->kind != VARIABLE_WORD)
        return variable_may_hold(variable, byte);
    FOR_EACH (word, &variable->words)
        FOR_EACH (longer, &variable->words)
            if (text_starts_with(*longer, *word) && (unsigned char)(*longer)[strlen(*word)] == byte)
                return true;
    return false;
}

static bool check_end(const Description *description, const LayoutItem *line,
                      const Variable *variable, const LineField *next, Error *err)
{
    const LineField *end = line->fields.items + line->fields.count;

    for (; next < end && next->is_attached; next++) {
        for (int byte = 1; byte < 256; byte++)
            if (may_go_on(variable, byte) && may_start(description, next, byte))
                return description_error(
                    description, variable->place, err,
                    "%c may be part of %s and also start what follows it, so its end cannot be "
                    "told; part them with other text, or describe both as one string",
                    byte, variable->name);
        /* An array or a string may be empty. */
        if (next->literal ||
            (!next->is_array && description->variables[next->variable].kind != VARIABLE_LETTER))
            break;
    }
    return true;
}

bool attached_check_line(const Description *description, const LayoutItem *line, Error *err)
{
    FOR_EACH (field, &line->fields)
        if (!field->literal &&
            !check_end(description, line, &description->variables[field->variable], field + 1, err))
            return false;
    return true;
}

bool attached_to_alternative(const LayoutItem *choice, size_t alternative)
{
    const LayoutItem *line = &choice->items.items[alternative].items.items[0];

    return line->fields.count > 1 && line->fields.items[1].is_attached;
}

bool attached_check_choice(const Description *description, const LayoutItem *choice, Error *err)
{
    const Strings *words = &description->variables[choice->variable].words;

    for (size_t i = 0; i < words->count; i++)
        FOR_EACH (other, words)
            if (attached_to_alternative(choice, i) && *other != words->items[i] &&
                text_starts_with(*other, words->items[i]))
                return description_error(description, choice->items.items[i].place, err,
                                         "no space follows \"%s\", so this line cannot be told "
                                         "from the one that starts with \"%s\"",
                                         words->items[i], *other);
    return true;
}
