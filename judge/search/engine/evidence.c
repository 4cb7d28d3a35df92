#include "search/engine/evidence.h"

#include "base/wire.h"
#include "description/generate/fill_plan.h"
#include "run/trial/normalize.h"
#include "search/engine/sources.h"

enum { KEPT_ANSWER = 200, KEPT_INPUT = 600 };

/* A sighting is a hash with its kind in the lowest bits. */
typedef enum { SEEN_INPUT, SEEN_COMPARED, SEEN_ANSWER, SEEN_KINDS = DISTINCT_KINDS } SeenKind;

static void sight(Evidence *evidence, SeenKind kind, uint64_t hash)
{
    PUSH(&evidence->sightings, (int64_t)(hash / SEEN_KINDS * SEEN_KINDS + kind));
}

void evidence_settle(Evidence *evidence)
{
    int64_t *counts[] = {[SEEN_INPUT] = &evidence->different_inputs,
                         [SEEN_COMPARED] = &evidence->compared,
                         [SEEN_ANSWER] = &evidence->different_answers};

    if (!evidence->seen && evidence->sightings.count)
        evidence->seen = distinct_new();
    FOR_EACH (sighting, &evidence->sightings) {
        unsigned kind = (uint64_t)*sighting % SEEN_KINDS;
        *counts[kind] = distinct_add(evidence->seen, kind, (uint64_t)*sighting / SEEN_KINDS);
    }
    evidence->sightings.count = 0;
    /* Each count may fall short by itself. */
    evidence->different_answers = MIN(evidence->different_answers, evidence->compared);
}

static void keep_first(Buf *kept, Str text)
{
    if (!kept->length)
        buf_set(kept, text);
}

static void note_rejections(Evidence *evidence, int64_t count, size_t largest, Str objection)
{
    evidence->tally.rejected += count;
    if (count && largest >= evidence->tally.largest_rejected) {
        evidence->tally.largest_rejected = largest;
        buf_set(&evidence->objection, objection);
    }
}

static int64_t valid_inputs(const Tally *tally)
{
    int64_t count = 0;

    for (size_t band = 0; band < SIZE_BANDS; band++)
        count += tally->in_band[band];
    return count;
}

static void note_size(Tally *tally, size_t bytes)
{
    size_t band = 0;

    while (band + 1 < SIZE_BANDS && bytes >= (size_t)16 << 2 * band)
        band++;
    tally->smallest = valid_inputs(tally) ? MIN(tally->smallest, bytes) : bytes;
    tally->largest = MAX(tally->largest, bytes);
    tally->in_band[band]++;
}

/* Where a checker judges alone, the outputs that it has accepted are the answers. */
static void note_answer(Evidence *evidence, const Oracle *oracle, const Evaluation *evaluation)
{
    Str output = str_trim(blob_view(&evaluation->run.output));
    Str answer = oracle->checks_alone ? output : str_trim(blob_view(&evaluation->item.answer));
    AUTO(Blob) wanted = {0};
    AUTO(Blob) got = {0};

    if (oracle->problem->comparison.ignore.count && !problem_has(oracle->problem, ROLE_CHECKER) &&
        (answer.length || output.length)) {
        normalize_texts(&oracle->problem->comparison, &evaluation->item.answer,
                        &evaluation->run.output, &wanted, &got);
        answer = str_trim(blob_view(&wanted));
        output = str_trim(blob_view(&got));
        evidence->tally.all_ignored += !answer.length && !output.length;
    }
    sight(evidence, SEEN_ANSWER, text_hash(answer));
    evidence->tally.with_text +=
        answer.length || output.length || !case_is_stream(&evaluation->item);
    keep_first(&evidence->answer, str_head(answer, KEPT_ANSWER));
    keep_first(&evidence->left_file, buf_view(&evaluation->run.left_file));
}

void evidence_note(Evidence *evidence, Oracle *oracle, const Evaluation *evaluation, bool counted)
{
    Tally *tally = &evidence->tally;
    bool has_run = evaluation_verdict(evaluation) != VERDICT_NONE;
    bool is_compared = has_run && !evaluation->item.lacks_answer;

    note_rejections(evidence, oracle->rejected, oracle->largest_rejected,
                    buf_view(&oracle->objection));
    oracle->rejected = 0;
    oracle->largest_rejected = 0;
    if (is_compared ||
        (has_run && (!oracle->has_answers || evaluation->standing != INPUT_SOLVED))) {
        tally->largest_judged = MAX(tally->largest_judged, evaluation->item.input.size);
        if (evaluation->instance.description && !oracle->problem->is_guessed &&
            evaluation->instance.description == oracle->problem->described->description)
            reach_note(&evidence->reach, &evaluation->instance);
    }
    if (!counted)
        return;
    tally->tried++;
    if (evaluation->standing != INPUT_INVALID)
        note_size(tally, evaluation->item.input.size);
    if (!has_run)
        return;
    tally->ran++;
    /* Cases with the same input may differ in their arguments or files. */
    uint64_t hash = text_hash(case_is_stream(&evaluation->item) ? blob_view(&evaluation->item.input)
                                                                : str(evaluation->maker));
    sight(evidence, SEEN_INPUT, hash);
    tally->uncompared += !is_compared && evaluation->standing == INPUT_SOLVED;
    if (is_compared) {
        sight(evidence, SEEN_COMPARED, hash);
        note_answer(evidence, oracle, evaluation);
    }
}

void evidence_note_unconfirmed(Evidence *evidence, const Evaluation *evaluation)
{
    AUTO(Text) origin = evaluation_origin(evaluation);

    if (!evidence->unconfirmed.length)
        buf_printf(&evidence->unconfirmed, "this input, from %s:\n%.*s%s", origin,
                   STR_ARGS(str_trim(str_head(blob_head(&evaluation->item.input), KEPT_INPUT))),
                   evaluation->item.input.size > KEPT_INPUT ? " ..." : "");
}

static void pack_numbers(const Numbers *numbers, Buf *message)
{
    wire_put_str(message, (Str){(const char *)numbers->items, numbers->count * sizeof(int64_t)});
}

static void unpack_numbers(Numbers *numbers, Str *message)
{
    for (Str rest = wire_get_str(message); rest.length;) {
        int64_t number;
        WIRE_GET(&rest, number);
        PUSH(numbers, number);
    }
}

void evidence_pack(Evidence *notes, Buf *message)
{
    WIRE_PUT(message, notes->tally);
    wire_put_str(message, buf_view(&notes->objection));
    wire_put_str(message, buf_view(&notes->answer));
    wire_put_str(message, buf_view(&notes->left_file));
    wire_put_str(message, buf_view(&notes->sanitizer_trouble));
    wire_put_str(message, buf_view(&notes->unconfirmed));
    pack_numbers(&notes->sightings, message);
    pack_numbers(&notes->places, message);
    reach_pack(&notes->reach, message);
    evidence_free(notes);
}

static void add_tally(Tally *sum, const Tally *part)
{
    if (valid_inputs(part))
        sum->smallest = valid_inputs(sum) ? MIN(sum->smallest, part->smallest) : part->smallest;
    sum->largest = MAX(sum->largest, part->largest);
    sum->largest_judged = MAX(sum->largest_judged, part->largest_judged);
    sum->code_end = MAX(sum->code_end, part->code_end);
    sum->tried += part->tried;
    sum->ran += part->ran;
    sum->guided += part->guided;
    sum->counted += part->counted;
    sum->uncompared += part->uncompared;
    sum->broke_reference += part->broke_reference;
    sum->with_text += part->with_text;
    sum->all_ignored += part->all_ignored;
    sum->sanitized += part->sanitized;
    for (size_t band = 0; band < SIZE_BANDS; band++)
        sum->in_band[band] += part->in_band[band];
}

void evidence_unpack(Evidence *evidence, Str *message)
{
    Tally part;

    WIRE_GET(message, part);
    add_tally(&evidence->tally, &part);
    note_rejections(evidence, part.rejected, part.largest_rejected, wire_get_str(message));
    keep_first(&evidence->answer, wire_get_str(message));
    keep_first(&evidence->left_file, wire_get_str(message));
    keep_first(&evidence->sanitizer_trouble, wire_get_str(message));
    keep_first(&evidence->unconfirmed, wire_get_str(message));
    unpack_numbers(&evidence->sightings, message);
    unpack_numbers(&evidence->places, message);
    reach_unpack(&evidence->reach, message);
    evidence_settle(evidence);
}

void evidence_discard(Evidence *evidence)
{
    Evidence kept = {evidence->samples, .time = evidence->time,
                     .unconfirmed = evidence->unconfirmed};

    evidence->unconfirmed = (Buf){0};
    evidence->samples = (SampleRecord){0};
    evidence_free(evidence);
    *evidence = kept;
}

void evidence_free(Evidence *evidence)
{
    strings_free(&evidence->samples.unchecked);
    strings_free(&evidence->covered);
    reach_free(&evidence->reach);
    free(evidence->places.items);
    buf_free(&evidence->answer);
    buf_free(&evidence->left_file);
    buf_free(&evidence->objection);
    buf_free(&evidence->sanitizer_trouble);
    buf_free(&evidence->unconfirmed);
    free(evidence->sightings.items);
    free(evidence->seen);
    *evidence = (Evidence){0};
}
