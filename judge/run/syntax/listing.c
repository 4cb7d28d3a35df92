#include "run/syntax/listing.h"

#include "base/json.h"
#include "run/syntax/listing_words.h"

typedef struct {
    SyntaxTree *tree;
    const char *fault; /* The first key whose value makes no sense. */
} Reader;

static bool check(Reader *reader, bool holds, const char *key)
{
    reader->fault = reader->fault || holds ? reader->fault : key;
    return holds;
}

static const char *read_text(Reader *reader, const json_t *text)
{
    return json_string_length(text)
               ? arena_keep(&reader->tree->arena, text_copy(json_string_value(text)))
               : "";
}

/* The first, if there is no word. */
static int read_word(Reader *reader, const json_t *word, const char *const *words, int count)
{
    for (int i = 0; json_is_string(word) && i < count; i++)
        if (!strcmp(words[i], json_string_value(word)))
            return i;
    check(reader, !word, "a word");
    return 0;
}

static int read_file(Reader *reader, const json_t *object)
{
    const Source *source = reader->tree->source;
    Str name = str(json_string_value(json_object_get(object, "file")));

    for (size_t i = 0; i < source->files.count; i++)
        if (str_is(name, source->files.items[i].name) && !source->files.items[i].is_teachers)
            return (int)i;
    check(reader, false, "file");
    return 0;
}

static int read_line(Reader *reader, const json_t *object)
{
    json_int_t line = json_integer_value(json_object_get(object, "line"));

    return check(reader, line > 0 && line <= SOURCE_MOST_BYTES, "line") ? (int)line : 0;
}

static Bytes read_bytes(Reader *reader, int file, const json_t *pair)
{
    json_int_t first = json_integer_value(json_array_get(pair, 0)),
               end = json_integer_value(json_array_get(pair, 1));
    size_t length = reader->tree->source->files.items[file].text.length;

    if (!check(reader, 0 <= first && first <= end && (size_t)end <= length, "bytes"))
        return (Bytes){0, 0};
    return (Bytes){(int)first, (int)end};
}

static ValueType read_type(Reader *reader, const json_t *type)
{
    return (ValueType){(ValueSort)read_word(reader, json_array_get(type, 0), SORTS, VALUE_SORTS),
                       (int)json_integer_value(json_array_get(type, 1)),
                       json_is_true(json_array_get(type, 2)),
                       read_text(reader, json_array_get(type, 3))};
}

static SyntaxNode *read_link(Reader *reader, const json_t *object, const char *key)
{
    const json_t *link = json_object_get(object, key);
    size_t index = (size_t)json_integer_value(link);

    return link && check(reader, index < reader->tree->nodes.count, key)
               ? &reader->tree->nodes.items[index]
               : NULL;
}

static void read_node(Reader *reader, const json_t *object, SyntaxNode *node)
{
    const json_t *flags = json_object_get(object, "flags"),
                 *used_as = json_object_get(object, "used_as");

    node->kind =
        (SyntaxKind)read_word(reader, json_object_get(object, "kind"), KINDS, SYNTAX_KINDS);
    node->place =
        (SyntaxPlace)read_word(reader, json_object_get(object, "place"), PLACES, SYNTAX_PLACES);
    for (size_t i = 0; i < json_array_size(flags); i++)
        node->flags |= 1U << read_word(reader, json_array_get(flags, i), FLAGS, SYNTAX_FLAGS);
    node->file = read_file(reader, object);
    node->line = read_line(reader, object);
    node->bytes = read_bytes(reader, node->file, json_object_get(object, "bytes"));
    node->mark = read_bytes(reader, node->file, json_object_get(object, "mark"));
    node->name = read_text(reader, json_object_get(object, "name"));
    node->type = read_type(reader, json_object_get(object, "type"));
    node->used_as = used_as ? read_type(reader, used_as) : node->type;
    node->declaration = read_link(reader, object, "declaration");
    node->parent = read_link(reader, object, "parent");
}

/* A node's parent is the node before it, or holds that one. Those in between end where it starts.
 */
static void link_nodes(Reader *reader)
{
    SyntaxNode *nodes = reader->tree->nodes.items, *end = nodes + reader->tree->nodes.count;

    for (SyntaxNode *node = nodes; node < end && !reader->fault; node++) {
        SyntaxNode *open = node > nodes ? node - 1 : NULL, *sibling = NULL;
        node->after = end;
        for (; open && open != node->parent; open = (SyntaxNode *)open->parent) {
            open->after = node;
            sibling = open;
        }
        check(reader, open == node->parent && !open == (node->kind == SYNTAX_FILE), "parent");
        if (sibling)
            sibling->next = node;
        else if (open)
            open->first = node;
    }
}

static MacroUse read_use(Reader *reader, const json_t *object)
{
    const json_t *arguments = json_object_get(object, "arguments");
    MacroUse use = {read_file(reader, object), read_line(reader, object),
                    .definition = read_link(reader, object, "definition")};

    use.bytes = read_bytes(reader, use.file, json_object_get(object, "bytes"));
    use.mark = read_bytes(reader, use.file, json_object_get(object, "mark"));
    use.argument_count = (int)MIN(json_array_size(arguments), MOST_MACRO_ARGUMENTS);
    for (int i = 0; i < use.argument_count; i++)
        use.arguments[i] = read_bytes(reader, use.file, json_array_get(arguments, (size_t)i));
    check(reader, use.definition, "definition");
    return use;
}

bool listing_read(Str listing, const Source *source, Dialect dialect, SyntaxTree *tree, Error *err)
{
    json_error_t objection;
    json_t *root = json_loadb(listing.data, listing.length, 0, &objection);
    const json_t *nodes = json_object_get(root, "nodes"),
                 *uses = json_object_get(root, "macro_uses");
    size_t count = json_array_size(nodes);
    Reader reader = {tree, NULL};

    *tree =
        (SyntaxTree){source, dialect, .nodes = {allocate(count, sizeof(SyntaxNode)), count, count}};
    if (!root)
        return error_judge(err, "what the parser printed is no JSON: %s", objection.text);
    for (size_t i = 0; i < count; i++)
        read_node(&reader, json_array_get(nodes, i), &tree->nodes.items[i]);
    link_nodes(&reader);
    for (size_t i = 0; i < json_array_size(uses); i++)
        PUSH(&tree->macro_uses, read_use(&reader, json_array_get(uses, i)));
    if (json_is_string(json_object_get(root, "objection")))
        tree->objection = read_text(&reader, json_object_get(root, "objection"));
    json_decref(root);
    return !reader.fault ||
           error_judge(err, "the parser printed a wrong value for %s", reader.fault);
}
