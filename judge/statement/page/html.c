#include "statement/page/html.h"

#include "statement/page/headings.h"
#include "statement/page/html_walk.h"

#define STATEMENT_NAMES                                                                     \
    "task-statement problem-statement problembody problem-body problem-text probtext-text " \
    "problem_text"

enum { MOST_ATTRIBUTES = 500 };

/* The parser compares each attribute of a tag with all before it. */
static bool has_endless_tag(Str text)
{
    int words = 0;
    bool is_in_tag = false;
    char quote = 0;

    for (size_t i = 1; i < text.length && words <= MOST_ATTRIBUTES; i++) {
        char letter = text.data[i], before = text.data[i - 1];

        if (!is_in_tag) {
            is_in_tag = before == '<' && is_word_letter(letter) && !is_digit(letter);
            words = 0;
        } else if (quote) {
            quote = letter == quote ? 0 : quote;
            words += !quote;
        } else if (before == '=' && (letter == '"' || letter == '\'')) {
            quote = letter;
        } else {
            is_in_tag = letter != '>';
            words += is_space(before) && !is_space(letter);
        }
    }
    return words > MOST_ATTRIBUTES;
}

/* The one element that calls itself the statement, or NULL. */
static const xmlNode *find_statement(const xmlNode *root)
{
    const xmlNode *statement = NULL;

    for (const xmlNode *node = root; node; node = node_after(node, root, node != statement)) {
        if (!element_is_called(node, STATEMENT_NAMES) || !node->children)
            continue;
        if (statement)
            return NULL;
        statement = node;
    }
    return statement;
}

static bool mentions_input(const Blocks *blocks)
{
    FOR_EACH (block, blocks)
        if (heading_is_of_input(label_kind(str(block->text))))
            return true;
    return false;
}

static void read_document(const xmlNode *root, Arena *arena, Blocks *blocks, Blocks *surroundings)
{
    const xmlNode *statement = find_statement(root), *title = element_find(root, "title");

    if (title)
        html_walk(title, HTML_CONTENT, arena, surroundings);
    if (title || statement)
        html_walk(root, HTML_WITH_MARGINS, arena, surroundings);
    if (statement)
        html_walk(statement, HTML_CONTENT, arena, blocks);
    /* On some sites, it is only the story that has that name. */
    if (!statement || (!mentions_input(blocks) && mentions_input(surroundings))) {
        blocks->count = 0;
        html_walk(root, HTML_CONTENT, arena, blocks);
    }
}

bool html_blocks(Str text, Arena *arena, Blocks *blocks, Blocks *surroundings, Error *err)
{
    if (has_endless_tag(text))
        return error_usage(err, "it has a tag that does not end");
    htmlParserCtxt *parser = htmlNewParserCtxt();
    if (!parser)
        abort();
    xmlDoc *document =
        htmlCtxtReadMemory(parser, text.data, (int)text.length, NULL, "UTF-8", HTML_OPTIONS);
    const xmlNode *root = xmlDocGetRootElement(document);
    bool is_whole = !parser->disableSAX;

    if (root && is_whole)
        read_document(root, arena, blocks, surroundings);
    xmlFreeDoc(document);
    htmlFreeParserCtxt(parser);
    return is_whole || error_usage(err, "its markup is nested too deeply");
}
