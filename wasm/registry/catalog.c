#include "registry/catalog.h"

#include "base/hash.h"
#include "search/index/grams.h"
#include "search/index/indexer.h"

enum { LISTED_BYTES = 16384 };

Case *catalog_find(const Catalog *catalog, Str number) {
    for (size_t i = 0; i < catalog->cases.len; i++) {
        if (str_equal_blind(catalog->cases.items[i].number, number))
            return &catalog->cases.items[i];
    }
    return NULL;
}

static Status load_document(void *source, Arena *arena, uint32_t key, Document *document) {
    const Catalog *catalog = source;
    *document = case_document(arena, catalog_case(catalog, key), key);
    return arena_status(arena);
}

// They follow the segment's own blocks, and so travel with them in a snapshot.
static Status add_gram_idfs(Catalog *catalog, Arena *scratch) {
    GramCounts counts = NULL;
    TRY(gram_counts_unpack(scratch, STR(""), &counts));
    TRY(gram_counts_add_all(counts, &catalog->segment));
    Str idfs = gram_idfs(&catalog->index_arena, counts, catalog->segment.count);
    VEC_PUSH(&catalog->index_arena, &catalog->blocks, idfs);
    return arena_status(&catalog->index_arena);
}

static Status read_gram_idfs(const Corpus *corpus, Str *idfs) {
    const Catalog *catalog = corpus->source;
    *idfs = catalog->blocks.items[catalog->blocks.len - 1];
    return STATUS_OK;
}

static Status hash_inputs(Catalog *catalog, Arena *scratch) {
    catalog->input_hashes =
        arena_alloc(&catalog->index_arena, catalog_searched_count(catalog), sizeof(uint64_t));
    if (!catalog->input_hashes) return STATUS_NO_MEMORY;
    for (uint32_t key = 0; key < catalog_searched_count(catalog); key++) {
        catalog->input_hashes[key] =
            embedding_input_hash(case_embedding_input(scratch, catalog_case(catalog, key)));
    }
    return arena_status(scratch);
}

static Status reindex(Catalog *catalog, Arena *scratch) {
    Document *documents = arena_alloc(scratch, catalog_searched_count(catalog), sizeof *documents);
    if (!documents) return STATUS_NO_MEMORY;
    uint64_t hash = 1;
    for (uint32_t key = 0; key < catalog_searched_count(catalog); key++) {
        TRY(load_document(catalog, scratch, key, &documents[key]));
        hash = hash_with_number(catalog_case(catalog, key)->number,
                                hash + (uint64_t)documents[key].values[0]);
        for (size_t i = 0; i < documents[key].texts.len; i++) {
            FieldText piece = documents[key].texts.items[i];
            hash = hash_with_number(piece.text, hash + piece.field);
        }
    }
    // Most refreshes bring the same text again.
    if (hash == catalog->indexed_hash) return STATUS_OK;
    Indexer indexer = indexer_start(scratch);
    indexer.listed_bytes = LISTED_BYTES;
    for (size_t i = 0; i < catalog_searched_count(catalog); i++)
        TRY(indexer_add(&indexer, &documents[i]));
    catalog->indexed_hash = 0;
    catalog->borrows_index = false;
    arena_free(&catalog->index_arena);
    TRY(indexer_finish(&indexer, &catalog->index_arena, &catalog->blocks));
    TRY(segment_open_blocks(&catalog->segment, &catalog->blocks, hash));
    TRY(add_gram_idfs(catalog, scratch));
    TRY(hash_inputs(catalog, scratch));
    catalog->indexed_hash = hash;
    return STATUS_OK;
}

Status catalog_corpus(Catalog *catalog, Cache *cache, Corpus *corpus) {
    if (catalog->changed) {
        SCRATCH(scratch, NULL);
        TRY(reindex(catalog, &scratch));
        catalog->changed = false;
    }
    *corpus = (Corpus){.segments = &catalog->segment,
                       .segment_count = 1,
                       .load = load_document,
                       .read_gram_idfs = read_gram_idfs,
                       .source = catalog,
                       .loads_cheaply = true,
                       .fallback_count = catalog->fallbacks.len,
                       .cache = cache};
    corpus_number(corpus);
    return STATUS_OK;
}

void catalog_free(Catalog *catalog) {
    arena_free(&catalog->arena);
    arena_free(&catalog->index_arena);
    *catalog = (Catalog){0};
}
