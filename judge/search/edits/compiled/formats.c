#include "search/edits/compiled/formats.h"

#include "search/edits/format_strings.h"

/* The conversions that suit a type, the likeliest first. */
static const char *conversions_for(ValueType type, bool is_read)
{
    enum { INT_BITS = 32, DOUBLE_BITS = 64 };

    if (type.sort == SORT_CHARACTER)
        return is_read ? "%c" : "%c %d";
    if (type.sort == SORT_INTEGER && type.bits > INT_BITS)
        return type.is_unsigned ? "%llu" : "%lld";
    if (type.sort == SORT_INTEGER)
        return is_read ? "%d" : "%d %c";
    if (type.sort != SORT_REAL)
        return "";
    if (type.bits > DOUBLE_BITS)
        return is_read ? "%Lf" : "%Lf %.0Lf %.2Lf %.6Lf %.10Lf";
    if (is_read)
        return type.bits == DOUBLE_BITS ? "%lf" : "%f";
    return "%f %.0f %.1f %.2f %.3f %.4f %.5f %.10f";
}

static void propose_conversion(Proposer *proposer, const SyntaxNode *call, const Format *format,
                               const Conversion *conversion)
{
    static const EditSort suited = {COST_USUAL, .mistake = "the format does not suit its argument"},
                          unaddressed = {COST_USUAL, EDIT_RETYPES,
                                         .mistake = "scanf is given a value, and not its address"},
                          spaced = {COST_USUAL, .mistake = "%c reads white space too"},
                          other = {.cost = COST_PLAIN};
    const SyntaxNode *subject = conversion_subject(conversion);
    Bytes bytes = conversion->bytes;

    if (!subject)
        return;
    bool is_real = strchr("feEgG", conversion->letter);
    bool is_unsuited = is_real != (subject->type.sort == SORT_REAL) || format->is_read ||
                       (subject->type.sort == SORT_INTEGER && conversion->letter != 'c' &&
                        subject->type.bits > 32);
    for (Str rest = str(conversions_for(subject->type, format->is_read)), each;
         str_token(&rest, &each);) {
        propose(proposer, is_unsuited ? suited : other, format->literal, bytes, "%.*s",
                STR_ARGS(each));
        is_unsuited = false;
    }
    if (format->is_read && conversion->letter == 'c')
        propose(proposer, spaced, format->literal, (Bytes){bytes.first, bytes.first}, " ");
    if (format->is_read && subject == conversion->argument && type_is_number(subject->type) &&
        subject->flags & IS_WRITTEN)
        propose(proposer, unaddressed, call, (Bytes){subject->bytes.first, subject->bytes.first},
                "&");
}

/* A stream shows only six digits of a real number unless it is told otherwise. */
static void propose_precision(Proposer *proposer, const SyntaxNode *output)
{
    static const EditSort precise = {COST_PLAIN,
                                     .mistake = "a real number is printed with too few digits"};
    const SyntaxNode *value = node_child(output, PLACE_RIGHT);

    if (value && value->type.sort == SORT_REAL && value->flags & output->flags & IS_WRITTEN)
        propose(proposer, precise, output, (Bytes){value->bytes.first, value->bytes.first},
                "std::fixed << std::setprecision(10) << ");
}

void propose_formats(Proposer *proposer, const SyntaxNode *node)
{
    AUTO(Format) format = format_of(proposer->tree, node);
    AUTO(Buf) bare = {0};

    if (node_is(node, SYNTAX_BINARY, "<<") && node->type.sort == SORT_STREAM)
        propose_precision(proposer, node);
    FOR_EACH (conversion, &format.conversions) {
        propose_conversion(proposer, node, &format, conversion);
        buf_printf(&bare, "%s%.*s", bare.length ? " " : "",
                   STR_ARGS(tree_text(proposer->tree, node->file, conversion->bytes)));
    }
    if (!bare.length)
        return;
    bool ends_line = text_ends_with(proposer_text(proposer, format.literal), "\\n\"");
    propose(proposer, (EditSort){.cost = COST_PLAIN}, format.literal, format.literal->bytes,
            "\"%s%s\"", buf_text(&bare), ends_line && !format.is_read ? "\\n" : "");
}
