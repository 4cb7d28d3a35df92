/* A description that fits some inputs. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "description/infer/examples.h"
#include "description/infer/guess_rules.h"

/* Adds its text, which accepts every one of them once its white space is tidy. Fails if no layout
 * fits. */
bool description_infer(const Examples *examples, InferMode mode, Buf *text, Error *err);
/* `open_rows` is from `columns_observe`. */
void inference_print_layout(const Inference *inference, Interval open_rows, Buf *out);
