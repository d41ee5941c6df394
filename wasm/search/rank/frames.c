#include "search/rank/frames.h"

#include <math.h>

#include "search/text/frame_facets.h"
#include "search/trace/alignment.h"
#include "search/trace/signature.h"

enum {
    FRAME_POOL = 40,
    // A few traces say little about how rare a frame is, so they count as part of so many.
    FEWEST_TRACES = 200,
};

static const float rarity_decay = 10;  // FaST's: a frame in a tenth of all traces weighs 1/e.
static const float signature_gain = 4; // More than all of a trace's frames earn together.
static const float alignment_weight = 0.8F;
static const float least_signature_gain = 0.15F;
static const float listed_alignment = 0.9F; // Of a signature that is only a list, and is equal.

typedef struct {
    Arena *arena;
    const Corpus *corpus;
    float trace_count;
    float *scores; // By document.
    DocumentList found;
} Tally;

// Credits the documents with a facet, less if they are many. Sets `*rarity`.
static Status credit(Tally *tally, Facet facet, float weight, float *rarity) {
    tally->found.len = 0;
    TRY(corpus_find_facet(tally->arena, tally->corpus, facet, &tally->found));
    *rarity = expf(-rarity_decay * (float)tally->found.len / tally->trace_count);
    for (size_t i = 0; i < tally->found.len; i++) {
        tally->scores[tally->found.items[i]] += weight * *rarity;
    }
    return STATUS_OK;
}

// A stored list may start at the first frame of any kind of code.
static Status credit_signatures(Tally *tally, const TraceProfile *trace) {
    unsigned lowest = CODE_RUNTIME + 1;
    const FrameKey *first = signature_first_frame(trace);
    for (size_t i = 0; i < trace->count; i++) {
        const FrameKey *frame = &trace->frames[i];
        if (frame->code >= lowest || frame->function == 0) continue;
        lowest = frame->code;
        tally->found.len = 0;
        TRY(corpus_find_facet(tally->arena, tally->corpus,
                              frame_facet_of_signature(tally->arena, trace, frame), &tally->found));
        for (size_t j = 0; j < tally->found.len; j++) {
            tally->scores[tally->found.items[j]] += frame == first ? signature_gain : 1;
        }
    }
    return STATUS_OK;
}

static Status credit_frames(Tally *tally, const TraceProfile *trace, float *rarities) {
    for (size_t i = 0; i < trace->count; i++) {
        // Frames too deep to be indexed are mostly common ones.
        rarities[i] = 0.1F;
        if (i >= FRAME_FACETS_PER_TRACE) continue;
        Facet facet = frame_facet(tally->arena, frame_key_term(&trace->frames[i]));
        TRY(credit(tally, facet, 1 / (float)(i + 1), &rarities[i]));
    }
    return credit_signatures(tally, trace);
}

Status frames_search(Arena *arena, const Corpus *corpus, const char *selected,
                     const Analysis *analysis, FrameSearch *search) {
    *search = (FrameSearch){0};
    TraceProfiles traces = analysis->traces;
    DocumentList all = {0};
    if (traces.len) TRY(corpus_find_facet(arena, corpus, frame_facet_of_any(), &all));
    if (all.len == 0) return STATUS_OK;
    Tally tally = {arena, corpus, (float)MAX(all.len, FEWEST_TRACES),
                   .scores = arena_zeroed(arena, corpus->count, sizeof(float))};
    float *rarities = arena_zeroed(arena, traces.len, PROFILE_FRAMES * sizeof(float));
    char *has_trace = arena_zeroed(arena, bitset_bytes(corpus->count), 1);
    if (!tally.scores || !rarities || !has_trace) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < traces.len; i++) {
        TRY(credit_frames(&tally, &traces.items[i], rarities + i * PROFILE_FRAMES));
    }
    TopK best = {.arena = arena, .limit = FRAME_POOL};
    for (size_t i = 0; i < all.len; i++) {
        uint32_t document = all.items[i];
        float score = tally.scores[document];
        bitset_add(has_trace, document);
        if (score == 0 || !bitset_has(selected, document) || !top_k_may_take(&best, score))
            continue;
        top_k_offer(&best, candidate_of(corpus, document, score));
    }
    *search = (FrameSearch){traces, rarities, has_trace, top_k_finish(&best)};
    for (size_t i = 0; i < search->best.len; i++) {
        TRY(frames_compare(corpus, search, &search->best.items[i]));
    }
    return arena_status(arena);
}

Status frames_compare(const Corpus *corpus, const FrameSearch *search, Candidate *candidate) {
    if (!search->has_trace || !bitset_has(search->has_trace, candidate->document)) return STATUS_OK;
    CacheMark mark = cache_mark(corpus->cache);
    Stored parts;
    TRY(corpus_stored(corpus, candidate->document, &parts));
    Features *features = &candidate->features;
    SignatureTally best = {0};
    TraceProfile stored;
    for (Reader packed = {.rest = parts.traces}; profiles_take(&packed, &stored);) {
        bool is_list = stored.language == LANGUAGE_NONE;
        for (size_t i = 0; i < search->traces.len; i++) {
            const TraceProfile *query = &search->traces.items[i];
            if (!signature_is_comparable(query, &stored)) continue;
            SignatureMatch match = signature_compare(query, &stored);
            if (is_list && match != SIGNATURE_SAME) continue;
            float alignment =
                is_list ? listed_alignment
                        : alignment_score(query, search->rarities + i * PROFILE_FRAMES, &stored);
            features->has_trace = true;
            features->alignment = MAX(features->alignment, alignment);
            bool is_other = query->message && stored.message && query->message != stored.message;
            if (match == SIGNATURE_SAME && (best.match != SIGNATURE_SAME || !is_other)) {
                features->matched_trace = (uint8_t)i;
                features->other_message = is_other;
            }
            signature_tally(&best, query, match);
        }
    }
    cache_release(mark);
    features->same_signature = best.match == SIGNATURE_SAME;
    features->different_signature = features->has_trace && best.match == SIGNATURE_DIFFERENT;
    features->exact |= features->same_signature;
    features->specific |= features->same_signature;
    return STATUS_OK;
}

float frames_blend(const Analysis *analysis, Features features, float score) {
    // In a ticket that also has a story, the same crash is often only the same symptom.
    float weight = alignment_weight * analysis->trace_share * analysis->trace_share;
    float gain = weight * features.alignment;
    if (features.same_signature) gain = MAX(gain, least_signature_gain);
    return score + gain * (1 - score);
}
