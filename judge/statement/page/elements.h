/* Looking at the elements of an HTML page. A list of names has spaces between them. */
#pragma once

#include "base/text.h"

#include <libxml/HTMLparser.h>

enum {
    HTML_OPTIONS = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                   HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC
};

bool element_is(const xmlNode *node, const char *tags);
/* Empty if there is none. */
const char *element_attribute(const xmlNode *node, const char *name);
/* Whether its id or one of its classes is among the names. */
bool element_is_called(const xmlNode *node, const char *names);
/* The node after this one in the order of the source, or NULL at the end of the root. */
const xmlNode *node_after(const xmlNode *node, const xmlNode *root, bool enters);
/* The first one inside the root, or NULL. */
const xmlNode *element_find(const xmlNode *root, const char *tags);
/* Appends a text with one kind of space, and without what is invisible. */
void add_visible_text(Buf *out, const char *text);
/* Appends all the text inside the node in that way. */
void node_add_text(Buf *out, const xmlNode *node);
