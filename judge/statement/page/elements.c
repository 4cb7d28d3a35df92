#include "statement/page/elements.h"

#include "base/unicode.h"

static bool is_among(Str name, const char *names)
{
    for (const char *at = names; name.length && (at = strchr(at, name.data[0])); at++)
        if ((at == names || at[-1] == ' ') && !strncmp(at, name.data, name.length) &&
            (at[name.length] == ' ' || !at[name.length]))
            return true;
    return false;
}

bool element_is(const xmlNode *node, const char *tags)
{
    return node->type == XML_ELEMENT_NODE && is_among(str((const char *)node->name), tags);
}

const char *element_attribute(const xmlNode *node, const char *name)
{
    if (node->type != XML_ELEMENT_NODE)
        return "";
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        if (!strcmp((const char *)attribute->name, name) && attribute->children &&
            attribute->children->content)
            return (const char *)attribute->children->content;
    return "";
}

bool element_is_called(const xmlNode *node, const char *names)
{
    for (Str rest = str(element_attribute(node, "class")), name; str_token(&rest, &name);)
        if (is_among(name, names))
            return true;
    return is_among(str(element_attribute(node, "id")), names);
}

const xmlNode *node_after(const xmlNode *node, const xmlNode *root, bool enters)
{
    if (enters && node->type == XML_ELEMENT_NODE && node->children)
        return node->children;
    while (node != root && !node->next)
        node = node->parent;
    return node == root ? NULL : node->next;
}

const xmlNode *element_find(const xmlNode *root, const char *tags)
{
    const xmlNode *node = node_after(root, root, true);

    while (node && !element_is(node, tags))
        node = node_after(node, root, true);
    return node;
}

void add_visible_text(Buf *out, const char *text)
{
    for (Str rest = str(text); rest.length;) {
        uint32_t code = 0;
        size_t length = utf8_decode(rest, &code);
        bool is_wide_space =
            code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000;
        bool is_invisible = code == 0xAD || (code >= 0x200B && code <= 0x200F) ||
                            (code >= 0x2060 && code <= 0x2064) || code == 0xFEFF;

        if (is_wide_space || (code < ' ' && code != '\n' && code != '\t'))
            buf_push(out, ' ');
        else if (!is_invisible)
            buf_append(out, str_head(rest, length));
        rest = str_skip(rest, MAX(length, 1));
    }
}

void node_add_text(Buf *out, const xmlNode *node)
{
    for (const xmlNode *at = node; at; at = node_after(at, node, true))
        if (at->type == XML_TEXT_NODE || at->type == XML_CDATA_SECTION_NODE)
            add_visible_text(out, (const char *)at->content);
}
