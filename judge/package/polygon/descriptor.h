/* A Polygon package's problem.xml, and what its readers share. */
#pragma once

#include "package/contents.h"
#include "package/polygon/xml.h"

#define POLYGON_FILE "problem.xml"

typedef struct {
    Contents *files;
    Xml xml;
    xmlNode *problem, *testset;
    XmlNodes tests;
} Polygon;

bool polygon_is_package(const Contents *files);
bool polygon_open(Polygon *polygon, Contents *files, Error *err);
/* The test's file, by the pattern of that name in the testset. Tests count from 1. */
bool polygon_test_path(Polygon *polygon, const char *pattern, size_t number, Text *path,
                       Error *err);
/* The same in any testset. */
bool polygon_path_in(Polygon *polygon, xmlNode *testset, const char *pattern, size_t number,
                     Text *path, Error *err);
/* The file that the node's `source` names, which must be there. */
bool polygon_source(Polygon *polygon, xmlNode *node, const char **path, Error *err);
/* Imports that as KIND/NAME/path. It must be in a known language. */
bool polygon_program(Polygon *polygon, xmlNode *node, const Languages *languages, const char *kind,
                     ProgramSpec *spec, Error *err);
void polygon_close(Polygon *polygon);
DEFINE_AUTO(Polygon, polygon_close)
