#include "search/groups/copies.h"

#include "base/sort.h"

// A text with more causes than this is a mere template, and its further ones each stay alone.
enum { MOST_VARIANTS = 64 };

// Documents of one fingerprint whose traits do not contradict each other.
typedef struct {
    uint32_t first;
    uint16_t traits[IDENTITY_TRAITS];
} Variant;

static bool absorb(Variant *variant, const Identity *identity) {
    for (size_t i = 0; i < IDENTITY_TRAITS; i++) {
        uint16_t trait = identity->traits[i];
        if (trait && variant->traits[i] && trait != variant->traits[i]) return false;
    }
    for (size_t i = 0; i < IDENTITY_TRAITS; i++) variant->traits[i] |= identity->traits[i];
    return true;
}

typedef struct {
    uint64_t tie_place;
    uint32_t document;
} Copy;

static int ascending(const void *left, const void *right) {
    return ORDER(((const Copy *)left)->tie_place, ((const Copy *)right)->tie_place);
}

// In an order that neither a merge of segments nor a restore changes.
static Status link_variants(Copies *copies, Arena *scratch) {
    size_t count = copies->found.len;
    Copy *sorted = arena_alloc(scratch, count, sizeof *sorted);
    if (!sorted) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        uint32_t document = copies->found.items[i];
        sorted[i] = (Copy){corpus_tie_place(copies->corpus, document), document};
    }
    sort_items(scratch, sorted, count, sizeof *sorted, ascending);
    Variant variants[MOST_VARIANTS];
    size_t variant_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t document = sorted[i].document;
        Identity identity;
        TRY(corpus_identity(copies->corpus, document, &identity));
        size_t at = 0;
        while (at < variant_count && !absorb(&variants[at], &identity)) at++;
        uint32_t previous = at < variant_count ? variants[at].first : document;
        TRY(sparse_set(copies->next, document, sparse_get(copies->next, previous)));
        TRY(sparse_set(copies->next, previous, document + 1));
        if (at == variant_count && variant_count < MOST_VARIANTS) {
            variants[variant_count] = (Variant){.first = document};
            absorb(&variants[variant_count++], &identity);
        }
    }
    return arena_status(scratch);
}

static bool is_known(const Copies *copies, uint32_t document) {
    return copies->next.pages && sparse_get(copies->next, document);
}

static Status look_up(Copies *copies, uint32_t document, uint64_t fingerprint) {
    bool may = false;
    TRY(corpus_may_have_another(copies->corpus, document, FACET_FINGERPRINT, fingerprint, &may));
    if (!may) return STATUS_OK;
    copies->found.len = 0;
    TRY(corpus_find_hash(copies->arena, copies->corpus, FACET_FINGERPRINT, fingerprint,
                         &copies->found));
    if (copies->found.len < 2) return STATUS_OK;
    if (!copies->next.pages) TRY(sparse_start(copies->arena, copies->corpus->count, &copies->next));
    SCRATCH(scratch, copies->arena);
    return link_variants(copies, &scratch);
}

Status copies_next(Copies *copies, uint32_t document, const Identity *identity, uint32_t *next) {
    if (identity->fingerprint && !is_known(copies, document))
        TRY(look_up(copies, document, identity->fingerprint));
    *next = is_known(copies, document) ? sparse_get(copies->next, document) - 1 : document;
    return STATUS_OK;
}
