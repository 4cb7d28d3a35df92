#include "run/syntax/support/clang/print.h"

#include "run/syntax/listing_words.h"

#include <jansson.h>
#include <stdio.h>

static void number_items(Item *item, int *count)
{
    item->index = (*count)++;
    FOR_EACH (child, &item->children)
        number_items(*child, count);
}

static json_t *bytes_json(Bytes bytes)
{
    return json_pack("[ii]", bytes.first, bytes.end);
}

/* JSON cannot hold a text that is not UTF-8, such as a message that quotes Latin-1. */
static json_t *text_json(const char *text)
{
    json_t *valid = json_string(text ? text : "");

    if (valid)
        return valid;
    AUTO(Text) ascii = str_copy(str(text));
    for (char *letter = ascii; *letter; letter++)
        *letter = *letter & 0x80 ? '?' : *letter;
    return json_string(ascii);
}

static json_t *type_json(ValueType type)
{
    return json_pack("[sibo]", SORTS[type.sort], type.bits, type.is_unsigned, text_json(type.name));
}

static json_t *item_json(const Item *item)
{
    json_t *flags = json_array();
    json_t *node =
        json_pack("{ss ss ss si so so}", "kind", KINDS[item->kind], "place", PLACES[item->place],
                  "file", item->site.file->name, "line", item->site.line, "bytes",
                  bytes_json(item->site.bytes), "flags", flags);

    if (!node)
        give_up("a file's name is not UTF-8");
    for (int i = 0; i < SYNTAX_FLAGS; i++)
        if (item->flags & 1U << i)
            json_array_append_new(flags, json_string(FLAGS[i]));
    if (item->parent)
        json_object_set_new(node, "parent", json_integer(item->parent->index));
    if (item->site.mark.end)
        json_object_set_new(node, "mark", bytes_json(item->site.mark));
    if (*item->name)
        json_object_set_new(node, "name", text_json(item->name));
    if (item->type.sort)
        json_object_set_new(node, "type", type_json(item->type));
    if (item->used_as.sort && item->used_as.name != item->type.name)
        json_object_set_new(node, "used_as", type_json(item->used_as));
    if (item->declaration)
        json_object_set_new(node, "declaration", json_integer(item->declaration->index));
    return node;
}

static void print_element(json_t *element, bool is_first)
{
    AUTO(Text) text = json_dumps(element, JSON_COMPACT | JSON_ENCODE_ANY);

    printf("%s\n%s", is_first ? "" : ",", text);
    json_decref(element);
}

static void print_items(const Item *item)
{
    print_element(item_json(item), !item->index);
    FOR_EACH (child, &item->children)
        print_items(*child);
}

static json_t *use_json(const Use *use)
{
    const Lexeme *name = use->step->first;
    json_t *arguments = json_array();

    FOR_EACH (argument, &use->arguments)
        json_array_append_new(arguments, bytes_json(*argument));
    return json_pack("{ss si so so so si}", "file", name->file->name, "line", name->line, "bytes",
                     bytes_json((Bytes){name->bytes.first, use->step->last->bytes.end}), "mark",
                     bytes_json(name->bytes), "arguments", arguments, "definition",
                     use->step->macro->item->index);
}

bool print_listing(const Parser *parser)
{
    int count = 0;

    FOR_EACH (file, &parser->files)
        number_items(file->item, &count);
    printf("{\"nodes\":[");
    FOR_EACH (file, &parser->files)
        print_items(file->item);
    printf("],\"macro_uses\":[");
    FOR_EACH (use, &parser->uses)
        print_element(use_json(use), use == parser->uses.items);
    printf("]");
    if (parser->objection) {
        printf(",\"objection\":");
        print_element(text_json(parser->objection), true);
    }
    printf("}\n");
    return fflush(stdout) == 0 && !ferror(stdout);
}
