// search/index/corpus.h: the segments of one body of documents, seen as a whole.
#pragma once
#include "base/cache.h"
#include "search/index/segment.h"
#include "search/index/vector.h"
#include "search/text/document.h"

typedef Status DocumentLoader(void *source, Arena *arena, uint32_t key, Document *document);

// Documents are numbered across the segments, in order.
typedef struct Corpus {
    // Set by the caller.
    Segment *segments; // Open.
    size_t segment_count;
    DocumentLoader *load;
    // Gives gram_idfs of the live documents. Needed only by the rankers that use grams.
    Status (*read_gram_idfs)(const struct Corpus *corpus, Str *idfs);
    void *source;
    bool loads_cheaply;    // The documents are in memory, so a ranker may read them all.
    size_t fallback_count; // So many of the last documents only fill gaps that the rest leave.
    VectorSource vectors;  // Needed only by `semantic`.
    Cache *cache;
    // Set by corpus_number.
    size_t count, live_count;
} Corpus;

void corpus_number(Corpus *corpus);
// Takes every document outside the bitset `kept` for dead, so that it counts in no statistic and
// joins no group. Documents keep their numbers, and nothing stored changes.
Status corpus_keep_only(Arena *arena, Corpus *corpus, const char *kept);
// The corpus must have one.
const Segment *corpus_largest_segment(const Corpus *corpus);

// These take a number below `count`.
const Segment *corpus_segment_of(const Corpus *corpus, size_t document);
uint32_t corpus_key(const Corpus *corpus, size_t document);
// Its tiebreak in the high half, and its key in the low one.
uint64_t corpus_tie_place(const Corpus *corpus, size_t document);
Status corpus_identity(const Corpus *corpus, size_t document, Identity *identity);
Status corpus_stored(const Corpus *corpus, size_t document, Stored *stored);

// How many live documents hold `term`. It reads postings only in segments that have dead ones.
Status corpus_doc_freq(const Corpus *corpus, Str term, size_t *doc_freq);

// `term` and `postings` last only for the call. False ends the walk.
typedef bool PostingsVisitor(void *context, const Segment *segment, Str term,
                             const Postings *postings);
// Visits each term that starts with `prefix`, once for each segment that has it.
Status corpus_visit(const Corpus *corpus, Str prefix, PostingsVisitor *visit, void *context);

typedef VEC(uint32_t) DocumentList;

// Appends the live documents that carry `facet`, in any case.
Status corpus_find_facet(Arena *arena, const Corpus *corpus, Facet facet, DocumentList *documents);

// The same for a value that is known by its identity_hash.
Status corpus_find_hash(Arena *arena, const Corpus *corpus, uint8_t kind, uint64_t hash,
                        DocumentList *documents);

// Of a listed facet that `document` carries: `*may` is false only if no other document does.
Status corpus_may_have_another(const Corpus *corpus, size_t document, uint8_t kind, uint64_t hash,
                               bool *may);

// How many live documents carry `facet`.
Status corpus_count_carriers(Arena *arena, const Corpus *corpus, Facet facet, size_t *count);

// Which documents count. A zeroed one keeps all.
typedef struct {
    FacetList facets;     // All must hold.
    StrList excluded;     // Ids.
    double after, before; // `after` <= a document's time < `before`; 0 for no bound.
} Filter;

// The live documents that pass `filter`, as a bitset.
Status corpus_select(Arena *arena, const Corpus *corpus, Filter filter, const char **selected);
