/* The statement, with its figures. */
#pragma once

#include "package/icpc/writer.h"

typedef struct {
    Text text, language;
} Title;

static inline void title_free(Title *title)
{
    text_free(&title->text);
    text_free(&title->language);
}
DEFINE_AUTO(Title, title_free)

bool export_statement(Export *export, Title *title, Error *err);
