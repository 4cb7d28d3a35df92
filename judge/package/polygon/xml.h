/* Reading problem.xml with libxml2. It may have no DTD, so it has no entities and nothing to fetch.
 */
#pragma once

#include "base/error.h"

#include <libxml/tree.h>

typedef struct {
    xmlDoc *document;
    char *path;  /* For messages. */
    Arena arena; /* Has all that the functions below return. */
} Xml;

typedef ARRAY(xmlNode *) XmlNodes;

bool xml_read(Xml *xml, const char *location, const char *shown, Error *err);
/* By an XPath, from a node or, with none, from the document. */
XmlNodes xml_select(Xml *xml, xmlNode *from, const char *path);
/* The trimmed text of the first that it selects, or "". */
const char *xml_text(Xml *xml, xmlNode *from, const char *path);
/* Leaves the number as it is if there is no such text. */
bool xml_number(Xml *xml, xmlNode *from, const char *path, double *number, Error *err);
void xml_close(Xml *xml);

#define xml_error(xml, node, err, ...)            \
    (error_record(err, ERROR_USAGE, __VA_ARGS__), \
     error_wrap(err, "%s:%ld", (xml)->path, MAX(xmlGetLineNo(node), 1)))
