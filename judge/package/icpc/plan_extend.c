#include "package/icpc/plan_extend.h"

#include "package/icpc/import_plan.h"
#include "package/icpc/plan_cases.h"

/* Just after the last line that belongs to the block of the `data` key. */
static size_t end_of_block(Str text, const Node *key)
{
    size_t end = 0, number = 0;

    for (Str rest = text, line; str_split(&rest, '\n', &line);) {
        Str content = str_trim(line);
        if (++number < key->line || !content.length || content.data[0] == '#')
            continue;
        size_t column = (size_t)(content.data - line.data) + 1;
        if (number > key->line &&
            (column < key->column || (column == key->column && content.data[0] != '-')))
            break;
        end = text.length - rest.length;
    }
    return end;
}

static size_t count_items(Str text, const char *shown, Arena *arena, const char *group,
                          const Node **folder, Error *err)
{
    PlanItems items = {0};
    AUTO(Strings) repeats = {0};
    const Node *root;
    bool read = document_parse_foreign(text, shown, arena, &repeats, &root, err) &&
                plan_list_items(root, arena, &items, err);

    FOR_EACH (item, &items)
        *folder = item->is_folder && !strcmp(item->path, group) ? item->node : *folder;
    free(items.items);
    return read ? items.count : 0;
}

bool plan_extend(const Contents *files, const char *group, const char *folder, const Strings *names,
                 Buf *text, Error *err)
{
    AUTO(Text) shown = path_join(files->path, PLAN_FILE);
    AUTO(Arena) arena = {0};
    AUTO(Buf) old = {0};
    const Node *node = NULL, *key = NULL;

    if (!file_read(contents_find(files, PLAN_FILE)->location, DOCUMENT_MOST_BYTES, &old, err))
        return false;
    size_t count = count_items(buf_view(&old), shown, &arena, group, &node, err);
    const Node *data = node_get(node, "data");
    if (!count || !node || !data || !data->values.count)
        return count && error_usage(err, "%s has no `data` for %s to add to", shown, group);
    FOR_EACH (candidate, &node->keys)
        key = !strcmp((*candidate)->text, "data") ? *candidate : key;
    const char *line_end = str_contains(buf_view(&old), "\r\n") ? "\r\n" : "\n";
    size_t end = end_of_block(buf_view(&old), key ? key : data);
    bool is_list = data->kind == NODE_LIST;
    int indent =
        (int)(is_list ? data->values.items[0]->column - 2 : data->keys.items[0]->column) - 1;
    buf_printf(text, "%.*s%s", (int)end, old.data,
               end && old.data[end - 1] == '\n' ? "" : line_end);
    FOR_EACH (name, names)
        buf_printf(text, "%*s%s%s: {copy: %s/%s}%s", indent, "", is_list ? "- " : "", *name, folder,
                   *name, line_end);
    buf_append(text, str_skip(buf_view(&old), end));
    return count_items(buf_view(text), shown, &arena, group, &node, err) >= count + names->count ||
           node_error(data, err,
                      "cases can be added only where `data` is written with one entry a line");
}
