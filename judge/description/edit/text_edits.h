/* Random edits of an input whose format is not known. Many of them are not valid, so they are only
 * of use where validators decide. They bring in no letter that the input lacks, and no number that
 * is far outside its own. */
#pragma once

#include "base/text.h"
#include "gauntlet/kit.h"

/* Both set `edited`, and return false if they have found nothing to change. */

/* Changes a value or a letter, reorders some, or adds or drops a few. */
bool text_vary(Str text, KitRandom *random, Buf *edited);
/* Drops lines, tokens or letters, together with a number that seems to count them. */
bool text_cut(Str text, KitRandom *random, Buf *edited);
