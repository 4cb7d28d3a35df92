#include "workspace/config/document.h"

#include <yaml.h>

enum { MOST_ANCHORS = 1000, MOST_KEYS = 2000, BYTES_PER_WEIGHT = 64 };

typedef struct {
    const char *name;
    const Node *node;
} Anchor;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    Str text;
    const char *file;
    Arena *arena;
    Strings *repeats;
    ARRAY(Anchor) anchors;
} Parser;

static bool report_syntax(const Parser *parser, Error *err)
{
    const yaml_parser_t *yaml = &parser->parser;
    Node place = {.file = parser->file,
                  .line = yaml->problem_mark.line + 1,
                  .column = yaml->problem_mark.column + 1};

    /* A bad byte comes with its offset alone. */
    for (size_t i = 0; yaml->error == YAML_READER_ERROR && i < yaml->problem_offset; i++) {
        bool ends_line = i < parser->text.length && parser->text.data[i] == '\n';
        place.line += ends_line;
        place.column = ends_line ? 1 : place.column + 1;
    }
    /* libyaml's words for these two name no cause that one could see. */
    Str rest = parser->text, line = {0};
    for (size_t i = 0; i < place.line && str_split(&rest, '\n', &line); i++)
        continue;
    if (line.length && str_contains(str_head(line, place.column), "\t"))
        return node_error(&place, err, "a tab cannot indent YAML; use spaces");
    if (line.length && str_contains(line, "\xC2\xA0"))
        return node_error(&place, err, "this line has a no-break space; use a plain one");
    if (yaml->context)
        return node_error(&place, err, "%s, %s that starts on line %zu", yaml->problem,
                          yaml->context, yaml->context_mark.line + 1);
    return node_error(&place, err, "%s", yaml->problem ? yaml->problem : "this is not YAML");
}

static bool advance(Parser *parser, Error *err)
{
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->parser, &parser->event) || report_syntax(parser, err);
}

static Node *new_node(Parser *parser)
{
    Node *node = arena_allocate(parser->arena, 1, sizeof *node);

    node->file = parser->file;
    node->line = parser->event.start_mark.line + 1;
    node->column = parser->event.start_mark.column + 1;
    node->weight = 1;
    return node;
}

static void place_text(const Parser *parser, Node *node)
{
    yaml_scalar_style_t style = parser->event.data.scalar.style;
    bool is_block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    Str rest = parser->text, line = {0};

    node->text_line = node->line + is_block;
    node->text_column = node->column + (style != YAML_PLAIN_SCALAR_STYLE);
    for (size_t number = 1; is_block && str_split(&rest, '\n', &line); number++)
        if (number > node->line && str_trim(line).length) {
            node->text_column = (size_t)(str_trim(line).data - line.data) + 1;
            break;
        }
}

static bool read_scalar(Parser *parser, Node *node, Error *err)
{
    Str text = {(const char *)parser->event.data.scalar.value, parser->event.data.scalar.length};
    bool plain = parser->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;

    node->text = arena_keep(parser->arena, str_copy(text));
    node->kind = plain && (!text.length || str_is(text, "~") || str_is(text, "null")) ? NODE_EMPTY
                                                                                      : NODE_TEXT;
    node->weight += text.length / BYTES_PER_WEIGHT;
    place_text(parser, node);
    return strlen(node->text) == text.length || node_error(node, err, "text may not hold a NUL");
}

static bool add_pair(Node *map, const Node *key, const Node *value, Error *err)
{
    if (map->keys.count == MOST_KEYS)
        return node_error(key, err, "a mapping may have at most %d keys", MOST_KEYS);
    PUSH(&map->keys, key);
    PUSH(&map->values, value);
    return true;
}

/* Adds the pairs of `<<: *other` that the map does not have itself. */
static bool merge(Node *map, const Node *other, Error *err)
{
    if (other->kind == NODE_LIST) {
        FOR_EACH (item, &other->values)
            if (!merge(map, *item, err))
                return false;
        return true;
    }
    if (other->kind != NODE_MAP)
        return node_error(other, err, "only a mapping can be merged with <<");
    for (size_t i = 0; i < other->keys.count; i++)
        if (!node_get(map, other->keys.items[i]->text) &&
            !add_pair(map, other->keys.items[i], other->values.items[i], err))
            return false;
    return true;
}

static bool read_node(Parser *parser, int depth, const Node **result, Error *err);

static bool read_child(Parser *parser, Node *parent, int depth, const Node **child, Error *err)
{
    if (!read_node(parser, depth + 1, child, err))
        return false;
    parent->weight += (*child)->weight;
    return parent->weight <= DOCUMENT_MOST_NODES ||
           node_error(parent, err,
                      "with its aliases written out, this passes the limit of %d values",
                      DOCUMENT_MOST_NODES);
}

static void replace_value(Parser *parser, Node *map, const Node *key, const Node *value)
{
    AUTO(Text) place = node_place(key);

    for (size_t i = 0; i < map->keys.count; i++)
        if (!strcmp(map->keys.items[i]->text, key->text))
            map->values.items[i] = value;
    PUSH(parser->repeats,
         text_format("%s: the key \"%s\" is given twice, and the last counts", place, key->text));
}

static bool read_children(Parser *parser, Node *node, int depth, Error *err)
{
    const Node *key, *value, *merged = NULL;

    if (depth >= DOCUMENT_DEEPEST)
        return node_error(node, err, "this is nested past the limit of %d levels",
                          DOCUMENT_DEEPEST);
    while (advance(parser, err)) {
        yaml_event_type_t type = parser->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            return !merged || merge(node, merged, err);
        if (!read_child(parser, node, depth, &key, err))
            return false;
        if (node->kind == NODE_LIST) {
            PUSH(&node->values, key);
            continue;
        }
        if (key->kind == NODE_EMPTY) {
            Node *blank = memcpy(arena_allocate(parser->arena, 1, sizeof *key), key, sizeof *key);
            blank->kind = NODE_TEXT;
            blank->text = arena_allocate(parser->arena, 1, 1);
            key = blank;
        }
        if (key->kind != NODE_TEXT)
            return node_error(key, err, "a key must be a word");
        bool merges = !strcmp(key->text, "<<");
        bool repeats = merges ? merged != NULL : node_get(node, key->text) != NULL;
        if (repeats && (merges || !parser->repeats))
            return node_error(key, err, "the key \"%s\" is given twice", key->text);
        if (!advance(parser, err) || !read_child(parser, node, depth, &value, err))
            return false;
        if (merges)
            merged = value;
        else if (repeats)
            replace_value(parser, node, key, value);
        else if (!add_pair(node, key, value, err))
            return false;
    }
    return false;
}

static bool follow_alias(const Parser *parser, const Node *place, const Node **result, Error *err)
{
    const char *name = (const char *)parser->event.data.alias.anchor;

    for (size_t i = parser->anchors.count; i--;) {
        *result = parser->anchors.items[i].node;
        if (!strcmp(parser->anchors.items[i].name, name))
            return true;
    }
    return node_error(place, err, "no finished value above has the anchor &%s", name);
}

/* Starts at the node's first event and stops at its last. */
static bool read_node(Parser *parser, int depth, const Node **result, Error *err)
{
    const yaml_event_t *event = &parser->event;
    Node *node = new_node(parser);

    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(parser, node, result, err);
    const yaml_char_t *label = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                               : event->type == YAML_MAPPING_START_EVENT
                                   ? event->data.mapping_start.anchor
                                   : event->data.sequence_start.anchor;
    Anchor anchor = {label ? arena_keep(parser->arena, text_copy((const char *)label)) : NULL,
                     node};

    node->kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    bool read = event->type == YAML_SCALAR_EVENT ? read_scalar(parser, node, err)
                                                 : read_children(parser, node, depth, err);
    arena_keep(parser->arena, node->keys.items);
    arena_keep(parser->arena, node->values.items);
    *result = node;
    if (!read || !anchor.name)
        return read;
    PUSH(&parser->anchors, anchor);
    return parser->anchors.count <= MOST_ANCHORS ||
           node_error(node, err, "a file may have at most %d anchors", MOST_ANCHORS);
}

static bool skip_to_document(Parser *parser, Error *err)
{
    do
        if (!advance(parser, err))
            return false;
    while (parser->event.type != YAML_DOCUMENT_START_EVENT &&
           parser->event.type != YAML_STREAM_END_EVENT);
    return true;
}

static bool read_document(Parser *parser, const Node **root, Error *err)
{
    *root = new_node(parser);
    if (!skip_to_document(parser, err))
        return false;
    if (parser->event.type == YAML_STREAM_END_EVENT)
        return true;
    if (!advance(parser, err) || !read_node(parser, 0, root, err) || !skip_to_document(parser, err))
        return false;
    const Node *end = new_node(parser);
    return parser->event.type == YAML_STREAM_END_EVENT ||
           node_error(end, err, "a second document starts here; the file may hold only one");
}

bool document_parse_foreign(Str text, const char *file, Arena *arena, Strings *repeats,
                            const Node **root, Error *err)
{
    Parser parser = {.text = text,
                     .file = arena_keep(arena, text_copy(file)),
                     .arena = arena,
                     .repeats = repeats};

    if (!yaml_parser_initialize(&parser.parser))
        abort();
    yaml_parser_set_input_string(
        &parser.parser, (const unsigned char *)(text.length ? text.data : ""), text.length);
    bool read = read_document(&parser, root, err);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.parser);
    free(parser.anchors.items);
    return read;
}

bool document_parse(Str text, const char *file, Arena *arena, const Node **root, Error *err)
{
    return document_parse_foreign(text, file, arena, NULL, root, err);
}

const Node *node_get(const Node *map, const char *key)
{
    for (size_t i = 0; map && i < map->keys.count; i++)
        if (!strcmp(map->keys.items[i]->text, key))
            return map->values.items[i];
    return NULL;
}

char *node_place(const Node *node)
{
    return text_format("%s:%zu:%zu", node->file, node->line, node->column);
}
