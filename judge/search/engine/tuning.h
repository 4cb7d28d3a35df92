/* The searches' tuned numbers. None of them decides a verdict: they only say where the time goes.
 */
#pragma once

#include "base/clock.h"
#include "base/memory.h"

/* The budget */

/* Work that is under way when the time is up may take this much longer: enough for most runs, and
 * for a user hardly a wait. */
#define OVERTIME SECOND
/* What a search is given even if compiling has used up its time. */
#define TIME_AFTER_COMPILING (500 * MILLISECOND)

/* Sharing out the work */

/* Long enough to hide the cost of a message, and short enough to stop soon after a failure. */
#define JOB_TIME (40 * MILLISECOND)
/* Inputs in a job where it must not depend on the clock. */
enum { FIXED_JOB_SIZE = 32 };
/* A lane that waits for the inputs of the one before waits for at most this much of its time. */
#define LONGEST_HEAD_START (700 * MILLISECOND)
/* After so many tries with no valid input, or with just one, more of them will not help. */
enum { HOPELESS_REJECTIONS = 400, HOPELESS_REPEATS = 1000 };

/* Making inputs */

/* Validating every input of a generator would cost as much as solving it. Any that leads to a
 * report is validated then. */
enum { ALWAYS_VALIDATED = 64, THEN_VALIDATED_EVERY = 16 };
/* A kit's programs are asked for so many inputs and answers at once, when a search has shown that
 * it will last. A batch that is too slow or too large costs their restart, so the next is far off.
 */
enum { BATCH_SIZE = 32, INPUTS_BEFORE_BATCHES = 256, INPUTS_AFTER_FAILED_BATCH = 10000 };
/* A description draws again while the validators reject its input, but gives a large one up sooner:
 * a promise that the description lacks is kept by chance only in small inputs. */
enum { MOST_DRAWS = 24, FEWEST_DRAWS = 2, MOST_REJECTED_BYTES = MIB };
/* A description's smallest inputs come up again and again, so a worker remembers its latest. */
enum { LARGEST_REMEMBERED = 128, REMEMBERED_INPUTS = 1 << 15 };

/* Pairs that may be edges are drawn as a graph in one of so many inputs, once the stream is at its
 * limits. */
enum { GRAPH_EVERY = 3, INPUTS_BEFORE_GRAPHS = 111 };

/* New inputs for any problem */

/* How far sizes reach above their least. Most mistakes show within the first two, and those about a
 * buffer or a bucket within the third. */
enum { TINY_REACH = 7, MODEST_REACH = 40, MEDIUM_REACH = 5000 };
/* Of the larger draws, where small inputs are wanted. One there costs as much as dozens of these.
 */
enum { LIMITS_EVERY = 12 };
/* Of the small draws, and of the edits. Ties and collisions need values that are close together. */
enum { TINY_VALUES_PERCENT = 35, TINY_PARENTS_PERCENT = 10 };
/* For one valid and new input. More would keep a lane from giving up its turn. */
enum { FRESH_TRIES = 6, EDIT_TRIES = 6 };
/* One edit changes too little of a larger parent. */
enum { LARGEST_KEPT = KIB };
/* Three invalid draws in a row, of as many tries each, come to this. */
enum { BARREN_DRAWS = 4 };
/* Each may take seconds of questions. */
enum { MOST_SOUNDED_HOMES = 4 };
enum { CHEAP_INPUTS_FOR_A_DEAR_ONE = 8 };
/* Of the guided search's edits by a guessed description. Only the others follow its hints. */
enum { TEXT_EDITS_PERCENT = 25 };

/* stress */

/* Most mistakes show within so many inputs, before a second build would be ready. Each further
 * build waits in the same way, because a failure makes it needless. */
enum { INPUTS_BEFORE_GUIDE = 400, STEPS_BEFORE_REFERENCE = 96, STEPS_BEFORE_SANITIZERS = 192 };
enum { STREAM_SHARE = 4, GUIDE_SHARE = 4, SANITIZER_SHARE = 1 };
/* With --count, the sanitizers see a few inputs, and one in so many of the rest, since such a run
 * costs as much as thirty whole cycles. Unless a kit's program makes the inputs, they see more of
 * the first ones. */
enum { FEWEST_SANITIZED = 96, FEWEST_KIT_SANITIZED = 12, SANITIZED_EVERY = 256 };
enum { FIRST_INPUTS = 2048, FIRST_SANITIZED_EVERY = 8 };
/* Inputs that reach new code go first, and one in so many is at the limits all the same. */
enum { EXTREME_EVERY = 16 };
/* More lines with undefined behaviour are mostly echoes of the first. */
enum { MOST_UNDEFINED = 4 };
/* For a small input under the sanitizers or for coverage. Any longer, and it is a hang. */
#define SMALL_INPUT_TIME (500 * MILLISECOND)

/* Ordinary runs for a failure that the first has not confirmed. They catch one in 200 all but
 * surely, if they are cheap. */
enum { MOST_RETRIES = 2000 };
#define RETRY_TIME (3 * SECOND)

/* Counting through the small inputs */

/* It waits as the guided search does, so that a seed's early findings do not depend on timing. */
enum { INPUTS_BEFORE_COUNTING = INPUTS_BEFORE_GUIDE };
/* A slow language gets through too few inputs for a large box. */
enum { COUNTING_SHARE = 4, SLOW_COUNTING_SHARE = 2 };
/* If at the pace of its first inputs it can finish them all, it takes nearly all the time. */
enum { INPUTS_TO_TELL_PACE = 50, SHARE_TO_TRY_ALL = 60 };
/* The sanitizers' runs, where every input has passed: a fraction of a second. */
enum { SANITIZED_AFTER_ALL = FEWEST_SANITIZED + FEWEST_SANITIZED / 3 };

/* The guided search */

/* Parents are few and small, and the table of sites has a fixed size, so memory stays flat. */
enum { MOST_PARENTS = 512, LARGEST_PARENT = 6 * KIB, SITE_BITS = 16 };
/* With more hints, an edit seldom draws the one that matters. */
enum { MOST_COMPARED_PAIRS = 40, MOST_HINT_WORDS = 160 };
/* The first steps, and one in so many later ones, take a fresh input, whose sizes reach this far.
 */
enum { FRESH_STEPS = 40, FRESH_EVERY = 8, FRESH_REACH = 100 };
/* A run that takes longer teaches too little for its time. */
#define GUIDED_RUN_TIME (100 * MILLISECOND)
#define QUICK_REFERENCE (5 * MILLISECOND)

/* Edits of small inputs, where there is no guided search */

/* One large number can make a run of a slow language take seconds, so the stream starts with tiny
 * ones. The lane starts before those end, and its share keeps every second worker from the rest. */
enum { TINY_START = 20, INPUTS_BEFORE_NEARBY = 12, NEARBY_SHARE = 6 };
/* One edit is a good part of such an input. */
enum { NEARBY_REACH = 8, LARGEST_NEARBY = KIB };
enum { ANSWER_CLASSES = 32, KEPT_FOR_AN_ANSWER = 8, MOST_EDITED_SAMPLES = 32 };
/* Of the steps, and of those the ones whose values are made tiny. */
enum { FRESH_PERCENT = 30, TINY_PERCENT = 75 };
/* Of the edits: those of a sample, those that shift values, and those that may use a constant. */
enum { SAMPLE_PERCENT = 25, SHIFT_PERCENT = 20, HINTED_PERCENT = 50 };

/* Climbing */

/* A climb that goes on for longer is mostly stuck, and its summit has yet to be tried. */
#define CLIMB_TIME (400 * MILLISECOND)
/* A step on a feature asks only the validator; one on a program's cost runs that. */
enum { FEATURE_CLIMB_STEPS = 400, COST_CLIMB_STEPS = 60 };
/* One edit changes too little of a larger input. */
enum { LARGEST_CLIMBED = 16 * KIB };

/* The slowest input */

enum { SHAPES_SHARE = 3, PROMISING_SHARE = 9, SWEEP_SHARE = 1, COST_CLIMB_SHARE = 8 };
/* New recipes are bred from the best sixth or so of the leads that are kept. */
enum { MOST_LEADS = 300, LEADS_FOR_EACH_RIVAL = 6 };
/* Steps are counted at this reach and a quarter of it: large enough for the leading term to show.
 * Where the limits are below the least, a run at the limits is as cheap. */
enum { PROBE_REACH = 4000, LEAST_PROBED = 200 };
#define PROBE_TIME (400 * MILLISECOND)
/* The size of the inputs that look for endless loops. */
enum { LARGEST_SWEPT = 30 };

/* Shrinking */

/* Candidates for each request to the editor. Large ones come few at a time, to bound memory. */
enum { PAGE = 32, LARGE_PAGE = 2, LARGE_INPUT = 64 * KIB };
/* Slots for texts that were turned down: more than are tried within the default time. */
enum { REMEMBERED_CANDIDATES = 1 << 16 };
/* Candidates without a gain before giving up: about a second's worth, forked or not. */
enum { QUICK_PATIENCE = 3000, SLOW_PATIENCE = 300 };
/* Random edits between descents. One alone is usually undone by the next descent. */
enum { WANDER_STEPS = 6 };
/* Fresh small inputs for each restart: as many as a descent costs. */
enum { RESTART_DRAWS = 300 };

/* harden */

enum { FEATURE_CLIMB_SHARE = 1, GUIDED_SHARE = 2 };
/* After more edits, an input has lost what made its parent interesting. Simplifications are drawn
 * from the first so many, which are the bold ones. */
enum { MOST_EDITS_OF_A_CASE = 6, BOLD_EDITS = 64 };
/* Steps with one target's guide, before another's has its turn. */
enum { GUIDED_TURN = 60 };
/* Ordinary runs in which a catch must repeat. A coin toss passes them once in sixteen. */
enum { CONFIRMATIONS = 4 };
/* For each new case. There may be dozens, and they need only be readable. */
#define CATCH_SHRINK_TIME SECOND
/* Up to this size, an input of the search is also shown to one of the accepted solutions. */
enum { LARGEST_CROSS_CHECKED = 4 * KIB };
