#include "package/polygon/xml.h"

#include "base/files.h"
#include "base/text.h"
#include "workspace/config/values.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>

static void refuse_dtd(void *parser, const xmlChar *name, const xmlChar *external,
                       const xmlChar *system)
{
    (void)name, (void)external, (void)system;
    xmlStopParser(parser);
}

static bool require_parsed(const Xml *xml, xmlParserCtxt *parser, Error *err)
{
    const xmlError *fault = xmlCtxtGetLastError(parser);

    if (parser->errNo == XML_ERR_USER_STOP)
        return error_usage(
            err, "%s has a DOCTYPE, which no package needs and gauntlet does not read", xml->path);
    if (xml->document)
        return true;
    if (!fault)
        return error_usage(err, "%s:1: it is empty", xml->path);
    return error_usage(err, "%s:%d: %.*s", xml->path, fault->line,
                       STR_ARGS(str_trim(str(fault->message))));
}

bool xml_read(Xml *xml, const char *location, const char *shown, Error *err)
{
    AUTO(Buf) text = {0};

    xml->path = text_copy(shown);
    if (!file_read(location, 16 * MIB, &text, err))
        return error_wrap(err, "%s", shown);
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->sax->internalSubset = refuse_dtd;
    xml->document = xmlCtxtReadMemory(parser, buf_text(&text), (int)text.length, NULL, NULL,
                                      XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                          XML_PARSE_BIG_LINES);
    bool read = require_parsed(xml, parser, err);
    xmlFreeParserCtxt(parser);
    return read;
}

XmlNodes xml_select(Xml *xml, xmlNode *from, const char *path)
{
    xmlXPathContext *context = xmlXPathNewContext(xml->document);
    xmlXPathObject *found =
        xmlXPathNodeEval(from ? from : (xmlNode *)xml->document, (const xmlChar *)path, context);
    XmlNodes nodes = {0};

    for (int i = 0; found && found->nodesetval && i < found->nodesetval->nodeNr; i++)
        PUSH(&nodes, found->nodesetval->nodeTab[i]);
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    arena_keep(&xml->arena, nodes.items);
    return nodes;
}

const char *xml_text(Xml *xml, xmlNode *from, const char *path)
{
    XmlNodes nodes = xml_select(xml, from, path);
    xmlChar *content = nodes.count ? xmlNodeGetContent(nodes.items[0]) : NULL;
    const char *text = arena_keep(&xml->arena, str_copy(str_trim(str((const char *)content))));

    xmlFree(content);
    return text;
}

bool xml_number(Xml *xml, xmlNode *from, const char *path, double *number, Error *err)
{
    const char *text = xml_text(xml, from, path);

    return !*text || (parse_decimal(str(text), number) && *number >= 0 && *number < 1e13) ||
           xml_error(xml, from, err, "%s is \"%.40s\", and not a number from 0 up",
                     path + (*path == '@'), text);
}

void xml_close(Xml *xml)
{
    xmlFreeDoc(xml->document);
    text_free(&xml->path);
    arena_free(&xml->arena);
}
