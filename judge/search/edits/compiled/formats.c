#include "search/edits/compiled/formats.h"

#include "search/edits/format_strings.h"

#define UNSUITED "the format does not suit its argument"
enum { INT_BITS = 32, DOUBLE_BITS = 64 };

/* The conversions that suit a type, the likeliest first. */
static const char *conversions_for(ValueType type, bool is_read)
{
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

/* Whether its letter and its size are those of another type. A width and a precision may be any. */
static bool is_unsuited(const Proposer *proposer, const Format *format,
                        const Conversion *conversion)
{
    const SyntaxNode *subject = conversion_subject(conversion);
    Str text = tree_text(proposer->tree, format->literal->file, conversion->bytes);
    bool is_long = str_contains(text, "l") || str_contains(text, "z");

    if (!subject || (subject->type.sort != SORT_INTEGER && subject->type.sort != SORT_REAL))
        return false;
    if ((strchr("feEgG", conversion->letter) != NULL) != (subject->type.sort == SORT_REAL))
        return true;
    if (subject->type.sort == SORT_INTEGER)
        return is_long != (subject->type.bits > INT_BITS);
    return str_contains(text, "L") != (subject->type.bits > DOUBLE_BITS) ||
           (format->is_read && is_long != (subject->type.bits == DOUBLE_BITS));
}

static void propose_conversion(Proposer *proposer, const SyntaxNode *call, const Format *format,
                               const Conversion *conversion)
{
    static const EditSort suited = {COST_USUAL, .mistake = UNSUITED},
                          unaddressed = {COST_USUAL, EDIT_RETYPES,
                                         .mistake = "scanf is given a value, and not its address"},
                          spaced = {COST_USUAL, .mistake = "%c reads white space too"},
                          other = {.cost = COST_PLAIN};
    const SyntaxNode *subject = conversion_subject(conversion);
    Bytes bytes = conversion->bytes;

    if (!subject)
        return;
    bool is_wrong = is_unsuited(proposer, format, conversion);
    for (Str rest = str(conversions_for(subject->type, format->is_read)), each;
         str_token(&rest, &each);) {
        propose(proposer, is_wrong ? suited : other, format->literal, bytes, "%.*s",
                STR_ARGS(each));
        is_wrong = false;
    }
    if (format->is_read && conversion->letter == 'c')
        propose(proposer, spaced, format->literal, (Bytes){bytes.first, bytes.first}, " ");
    if (format->is_read && subject == conversion->argument && type_is_number(subject->type) &&
        subject->flags & IS_WRITTEN)
        propose(proposer, unaddressed, call, (Bytes){subject->bytes.first, subject->bytes.first},
                "&");
}

/* Who has one of them wrong often has all, as with `%I64d`. */
static void suit_all(Proposer *proposer, const SyntaxNode *file)
{
    ARRAY(Splice) splices = {0};

    FOR_EACH_WITHIN (call, file) {
        AUTO(Format) format = format_of(proposer->tree, call);
        FOR_EACH (conversion, &format.conversions) {
            if (call->flags & (IS_UNUSED | IS_REPEATED) ||
                !is_unsuited(proposer, &format, conversion))
                continue;
            const char *all = conversions_for(conversion_subject(conversion)->type, format.is_read);
            PUSH(&splices,
                 (Splice){conversion->bytes,
                          proposer_format(proposer, "%.*s", (int)strcspn(all, " "), all), 0});
        }
    }
    if (splices.count > 1)
        propose_splices(proposer, (EditSort){COST_USUAL, EDIT_DECLARES, .mistake = UNSUITED}, file,
                        splices.items, splices.count);
    free(splices.items);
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

    if (node->kind == SYNTAX_FILE)
        suit_all(proposer, node);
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
