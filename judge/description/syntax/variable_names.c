#include "description/syntax/variable_names.h"

int variable_named(const Description *description, const char *name)
{
    /* A statement's a_i is any of a. */
    size_t lengths[] = {strlen(name),
                        strlen(name) -
                            (text_ends_with(name, "_i") || text_ends_with(name, "_j") ? 2 : 0)};

    for (size_t i = 0; i < COUNT(lengths); i++)
        for (int variable = 0; variable < description->variable_count; variable++)
            if (str_is((Str){name, lengths[i]}, description->variables[variable].name))
                return variable;
    return NONE;
}

bool parse_variable(Description *description, const InputToken *token, int *variable, Error *err)
{
    AUTO(Strings) names = {0};

    if (token->kind != INPUT_NAME)
        return description_error(description, token->place, err,
                                 "expected a name or a number, but found %s%s",
                                 *token->text ? token->text : "the end of the line",
                                 token->kind == INPUT_QUOTED ? " in quotes" : "");
    if ((*variable = variable_named(description, token->text)) != NONE)
        return true;
    for (int i = 0; i < description->variable_count; i++)
        if (description->variables[i].kind <= VARIABLE_LETTER)
            strings_add(&names, description->variables[i].name);
    return description_error(description, token->place, err, "unknown name \"%s\"%s%s", token->text,
                             names.count ? "; the nearest that the layout has by then is " : "",
                             names.count ? strings_nearest(&names, token->text) : "");
}
