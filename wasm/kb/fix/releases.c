#include "kb/fix/releases.h"

#include "base/buf.h"
#include "base/fold.h"
#include "base/sort.h"
#include "kb/record/change_names.h"

enum { MOST_NAMED = 100, LISTED_BYTES = 120, LINE_NUMBERS = 2 };

static void add_named(Arena *arena, Str list, Tags *named) {
    while (list.len && named->len < MOST_NAMED) {
        Str name = str_trim(str_cut(&list, str_contains(list, STR(";")) ? ';' : ','));
        // Bugzilla's way to name none.
        if (name.len && !str_is(name, "---"))
            VEC_PUSH(arena, named, (Tag){name, version_read(name), .has_fix = true});
    }
}

static Tags named_by_tracker(Arena *arena, const Record *record) {
    Json custom = record->values[FIELD_CUSTOM_FIELDS];
    Tags named = {0};
    if (!equals_any(record_text(record, FIELD_VERDICT), FIXED_VERDICTS)) return named;
    for (size_t i = 0; i < custom.members.len && named.len == 0; i++) {
        Str key = FOLD_KEY(custom.members.items[i].key);
        if (!equals_any(key, "fixversions|fixversion|fixedin|milestone|targetmilestone")) continue;
        Json value = custom.members.items[i].value;
        add_named(arena, json_text(value), &named);
        for (size_t at = 0; value.type == JSON_ARRAY && at < value.members.len; at++)
            add_named(arena, json_text(json_at(value, at)), &named);
    }
    return named;
}

static int by_version(const void *a, const void *b) {
    return version_compare(&((const Tag *)a)->version, &((const Tag *)b)->version);
}

Status releases_of(Transaction *txn, Arena *arena, const PresentFix *fix, Releases *releases) {
    const Record *record = &fix->record;
    // The tracker named its releases for the fix that was reverted.
    *releases = (Releases){.named = fix->is_reverted ? (Tags){0} : named_by_tracker(arena, record)};
    Str hash = change_name_read(arena, record_text(record, FIELD_COMMIT_HASH)).hash;
    if (hash.len == 0) hash = change_name_read(arena, fix->link).hash;
    if (hash.len) TRY(tags_of_commit(txn, arena, hash, &releases->tags));
    return arena_status(arena);
}

// Where each release is tagged on a twig of its own, none descends from another. So one is not
// first either if the version before it has the same commit, or a copy in the same release line.
static Tags first_tags(Arena *arena, Tags tags) {
    Tags sorted = {0};
    Tags first = {0};
    for (size_t i = 0; i < tags.len; i++) {
        if (tags.items[i].version.count || tags.items[i].is_first)
            VEC_PUSH(arena, &sorted, tags.items[i]);
    }
    sort_items(arena, sorted.items, sorted.len, sizeof *sorted.items, by_version);
    for (size_t i = 0; i < sorted.len; i++) {
        const Tag *tag = &sorted.items[i];
        if (!tag->is_first) continue;
        Tag *last = first.len ? &first.items[first.len - 1] : NULL;
        bool goes_on = last && tag->version.count && tag[-1].has_fix &&
                       (tag[-1].copies & tag->copies ||
                        version_shares(&tag[-1].version, &tag->version, LINE_NUMBERS));
        if (last && version_leads_to(&last->version, &tag->version)) {
            *last = *tag;
        } else if (!goes_on) {
            VEC_PUSH(arena, &first, *tag);
        }
    }
    return first;
}

Str releases_first(Arena *arena, const Releases *releases) {
    Tags first = first_tags(arena, releases->tags);
    if (first.len == 0) first = releases->named;
    Buf list = {.arena = arena};
    for (size_t i = 0; i < first.len; i++) {
        // A name that is cut could read as another release.
        bool fits = list.len + first.items[i].name.len <= LISTED_BYTES;
        buf_join(&list, ", ", fits ? first.items[i].name : STR("…"));
        if (!fits) break;
    }
    return buf_str(&list);
}

static Inclusion inclusion_of(bool has_fix) { return has_fix ? INCLUSION_YES : INCLUSION_NO; }

// People leave the product out. That will do where a tracker names only one.
static Version version_among(Tags tags, Str name) {
    Version version = version_read(name);
    Str product = {0};
    for (size_t i = 0; i < tags.len && version.product.len == 0; i++) {
        const Version *other = &tags.items[i].version;
        if (other->count == 0) continue;
        if (!other->product.len || (product.len && !str_equal_blind(product, other->product)))
            return version;
        product = other->product;
    }
    if (product.len) version.product = product;
    return version;
}

typedef struct {
    const Tag *below, *above; // Either may be NULL. One that is equal is below.
} Neighbours;

static bool may_mean(Version version, const Tag *tag, bool any_product) {
    if (any_product) version.product = tag->version.product;
    return version_is_comparable(&tag->version, &version);
}

static Neighbours neighbours_of(Tags tags, const Version *version, bool any_product) {
    Neighbours found = {0};
    for (size_t i = 0; i < tags.len; i++) {
        const Tag *tag = &tags.items[i];
        if (!may_mean(*version, tag, any_product)) continue;
        if (version_compare(&tag->version, version) <= 0) {
            if (!found.below || by_version(tag, found.below) > 0) found.below = tag;
        } else if (!found.above || by_version(tag, found.above) < 0) {
            found.above = tag;
        }
    }
    return found;
}

// A pre-release may have been cut before or after a fix that its release has. And "2" may be 2.0,
// or any of its kind.
static bool is_undecided(const Version *version, const Tag *with_fix) {
    return version_leads_to(version, &with_fix->version) ||
           (version->count == 1 && version_shares(version, &with_fix->version, 1));
}

// Projects change the way they name their tags, so a version without a product may be any tag's.
// Several packages of one repository may have that version too, and must then agree.
static Inclusion by_tags(Tags tags, Str name) {
    Version version = version_read(name);
    bool any_product = version.product.len == 0;
    Inclusion exact = INCLUSION_UNKNOWN;
    bool is_met[2] = {0};
    for (size_t i = 0; i < tags.len; i++) {
        const Tag *tag = &tags.items[i];
        if (str_equal(tag->name, name)) return inclusion_of(tag->has_fix);
        if (!may_mean(version, tag, any_product) || version_compare(&tag->version, &version))
            continue;
        is_met[tag->has_fix] = true;
        if (may_mean(version, tag, false)) exact = inclusion_of(tag->has_fix);
    }
    Neighbours near = neighbours_of(tags, &version, any_product);
    const Tag *below = near.below;
    const Tag *above = near.above;
    bool below_has = below && below->has_fix;
    if (above && above->has_fix && !below_has && is_undecided(&version, above) &&
        (version.count == 1 || !is_met[false]))
        return INCLUSION_UNKNOWN;
    if (exact || (is_met[false] && is_met[true])) return exact;
    if (is_met[false] || is_met[true]) return inclusion_of(is_met[true]);
    // No tag is that version, so it lies on the way from one to another.
    if (!above) return below_has ? INCLUSION_YES : INCLUSION_UNKNOWN;
    if (below_has == above->has_fix) return inclusion_of(below_has);
    if (below && !version_is_comparable(&below->version, &above->version)) return INCLUSION_UNKNOWN;
    if (!below_has) return INCLUSION_NO;
    bool ends_line = version_shares(&below->version, &version, LINE_NUMBERS) &&
                     !version_shares(&above->version, &version, LINE_NUMBERS);
    return ends_line ? INCLUSION_YES : INCLUSION_UNKNOWN;
}

static Inclusion by_tracker(Tags named, Str name) {
    for (size_t i = 0; i < named.len; i++) {
        if (str_equal_blind(named.items[i].name, name)) return INCLUSION_YES;
    }
    Version version = version_among(named, name);
    Neighbours near = neighbours_of(named, &version, false);
    const Version *below = near.below ? &near.below->version : NULL;
    const Version *above = near.above ? &near.above->version : NULL;
    if (below && (!above || version_shares(below, &version, LINE_NUMBERS))) return INCLUSION_YES;
    if (!above || is_undecided(&version, near.above)) return INCLUSION_UNKNOWN;
    if (!below || version_shares(above, &version, LINE_NUMBERS)) return INCLUSION_NO;
    // Between a backport and the next line that has it, a line may have been cut before the fix.
    bool opens_line = below->numbers[LINE_NUMBERS] == 0 && version_shares(below, &version, 1) &&
                      !version_shares(above, &version, 1);
    return opens_line ? INCLUSION_YES : INCLUSION_UNKNOWN;
}

Inclusion releases_include(const Releases *releases, Str version) {
    version = str_trim(version);
    if (version.len == 0) return INCLUSION_UNKNOWN;
    Inclusion tagged = by_tags(releases->tags, version);
    Inclusion told = by_tracker(releases->named, version);
    // The tracker may know of a backport that was written anew.
    if (tagged == INCLUSION_NO && told == INCLUSION_YES) return INCLUSION_UNKNOWN;
    return tagged ? tagged : told;
}
